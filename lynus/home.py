"""Where Lynus finds what it ships with, and where it keeps what it is given."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

PACKAGE = Path(__file__).parent
# A wheel carries templates and fixtures inside the package; a checkout has them beside it.
SHIPPED = PACKAGE / "_data" if (PACKAGE / "_data").exists() else PACKAGE.parent


def data_folder() -> Path:
    folder = Path(os.environ.get("LYNUS_HOME") or user_data_path("lynus")).expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Made at the first start, readable by its owner alone."""
    file = folder / "secret_key"
    if not file.exists():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(50))
    return file.read_text()
