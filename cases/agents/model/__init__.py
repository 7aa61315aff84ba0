"""The model agent: one step a call, with one look-up, one retry and perhaps a second reader."""
