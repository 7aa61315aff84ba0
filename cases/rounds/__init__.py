"""Many cases run together, and reviewed side by side."""
