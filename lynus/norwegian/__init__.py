"""General knowledge of written Norwegian. The words themselves are in the data files."""
