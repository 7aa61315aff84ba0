"""Tells which files belong to one application, by their folders and by whom they name."""

from collections.abc import Iterable, Iterator, Sequence
from posixpath import commonpath, dirname

from cases.agents.application import Application
from cases.agents.builtin.intake import suggest
from cases.agents.builtin.mentions import is_the_application
from cases.intake.unpacking import Source
from lynus.documents.formats import MAIL

MOST_PARTS = 3  # forms, e-mails and subfolders that one application may have side by side

Group = Sequence[Source]


def applications(sources: Group) -> list[Group]:
    """What was dropped side by side is kept apart. A folder is one application, unless it plainly holds several."""
    dropped = _below("", sources)
    return [group for entry in dropped for group in _divided(entry, alone=len(dropped) == 1)]


def entries(group: Group) -> list[Group]:
    """The files and subfolders of the innermost folder that holds them all."""
    return _below(folder_of(source.path for source in group), group)


def folder_of(paths: Iterable[str]) -> str:
    """With its last slash; empty when the paths share no folder."""
    shared = commonpath([dirname(path) for path in paths])
    return shared and f"{shared}/"


def name_of(group: Group) -> str:
    return group[0].path if len(group) == 1 else folder_of(source.path for source in group) or group[0].path


def application_in(group: Group) -> Application:
    return Application.of(document for source in group for document in source.documents)


def _below(folder: str, group: Group) -> list[Group]:
    found: dict[str, list[Source]] = {}
    for source in group:
        found.setdefault(source.path.removeprefix(folder).partition("/")[0], []).append(source)
    return list(found.values())


def _divided(group: Group, alone: bool) -> Iterator[Group]:
    if len(group) > 1 and _holds_several(group, alone):
        for entry in entries(group):
            yield from _divided(entry, alone=False)
    else:
        yield group


def _holds_several(group: Group, alone: bool) -> bool:
    folder, parts = folder_of(source.path for source in group), entries(group)
    packed = [_is_packed(part[0], folder) for part in parts]
    if (alone and all(packed)) or sum(packed) > MOST_PARTS:
        return True
    read = [application_in(part) for part in parts]
    forms = [application for application in read if any(map(is_the_application, application.files))]
    return len(forms) > MOST_PARTS or len({suggest(form)[0].casefold() for form in forms} - {""}) > 1


def _is_packed(source: Source, folder: str) -> bool:
    """In a subfolder or an e-mail, as against lying loose."""
    return "/" in source.path.removeprefix(folder) or source.documents[0].media_type == MAIL.media_type
