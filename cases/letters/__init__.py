"""Letters to the applicant, built from approved steps and people's own words."""
