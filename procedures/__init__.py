"""Procedures: from the description of a caseworker to a checklist, and on to frozen versions."""
