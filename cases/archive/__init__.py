"""The case file that leaves Lynus, and the erasing of what must go."""
