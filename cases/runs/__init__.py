"""Runs: the jobs that steps wait in, their leases, and the threads that do them."""
