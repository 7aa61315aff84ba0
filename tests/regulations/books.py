from regulations.reading import number
from regulations.text_version import FIRST_LINE


def edition(title, *lines):
    return number("regler.md", "\n".join([FIRST_LINE, f"# {title}", *lines]).encode())
