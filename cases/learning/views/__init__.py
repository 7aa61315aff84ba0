"""The pages for pointing, trials, changes of version and overrides."""
