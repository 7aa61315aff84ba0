"""The pages of a case. Each looks the case up for its user, and calls a verb."""
