"""Regulations: editions, numbered paragraphs, legal addresses, references and search."""
