"""The end of a case: its case file, and erasing."""
