"""The demo: an invented municipality, set up through the same verbs that people use."""
