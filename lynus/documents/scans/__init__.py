"""Reads what only a picture of a page shows: printed words and ticked boxes."""
