"""Lists what the file storage holds, be it a folder or a bucket."""

from collections.abc import Iterator
from posixpath import join

from django.core.files.storage import default_storage


def paths_under(folder: str) -> Iterator[str]:
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (join(folder, name) for name in sorted(names))
    for inner in sorted(folders):
        yield from paths_under(join(folder, inner))
