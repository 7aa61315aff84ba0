"""The forms of the procedure pages."""
