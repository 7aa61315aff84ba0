"""Units, their members and their roles."""
