"""Finds the text that is visible in a PDF, with its place on each page."""
