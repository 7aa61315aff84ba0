"""The ground floor: settings, access, the log, file reading and the door to language models."""
