#!/usr/bin/env python
"""Does what the installed `lynus` command does."""

from lynus.command import main

if __name__ == "__main__":
    main()
