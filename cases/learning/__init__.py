"""What cases teach a procedure: trials, pointing, overrides and changes of version."""
