"""The JSON API for form and archive systems, and the tokens that open it."""
