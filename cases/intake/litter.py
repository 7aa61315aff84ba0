"""Tells the files that Word and file managers leave in folders from those that someone put there."""

_LITTER = (".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX")


def is_litter(path: str) -> bool:
    return any(step.startswith(_LITTER) and step.strip(".") for step in path.replace("\\", "/").split("/"))
