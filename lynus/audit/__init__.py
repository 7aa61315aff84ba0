"""The append-only log, and the records that it seals."""
