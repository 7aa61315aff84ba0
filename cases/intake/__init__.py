"""From a heap of files to the cases that a person confirms."""
