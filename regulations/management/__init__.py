"""Commands that work on a regulation file."""
