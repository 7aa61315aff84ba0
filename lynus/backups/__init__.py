"""Backups that restore on either database, and in later releases."""
