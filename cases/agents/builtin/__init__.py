"""The agent that needs no model: it reads forms, tables and letters, and proposes nothing where it is unsure."""
