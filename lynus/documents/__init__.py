"""Turns the bytes of a file into the blocks of text that a person would see in it."""
