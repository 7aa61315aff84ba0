"""Finds the texts that are marked for translation. `make messages` runs this to bring the catalogues up to date."""

import os
import tomllib
from importlib import import_module
from io import BytesIO
from pathlib import Path

import django
from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize

from lynus.refusal import Refusal

ROOT = Path(__file__).parent.parent
LANGUAGES = ("nn", "en")
SOURCES = ("lynus/**/*.py", "regulations/**/*.py", "procedures/**/*.py", "cases/**/*.py", "templates/**/*.*")
WORDING = "cases/letters/wording.toml"  # its labels name the fields of the letter template


def marked():
    """Every message in the source, with the files that use it."""
    import_module(settings.ROOT_URLCONF)  # through it every kind of refusal is declared
    marks = DEFAULT_KEYWORDS | dict.fromkeys(["gettext_lazy", "gettext_noop", *_names(Refusal)]) | {"Action": (2,)}
    messages = Catalog()
    for path in (path for pattern in SOURCES for path in sorted(ROOT.glob(pattern))):
        for _line, message, _comments, context in extract("python", BytesIO(_as_python(path).encode()), marks):
            messages.add(message, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context)
    for entry in tomllib.loads((ROOT / WORDING).read_text(encoding="utf-8")).values():
        if "label" in entry:
            messages.add(entry["label"], locations=[(WORDING, None)])
    return messages


def _names(kind):
    return [kind.__name__, *(name for subclass in kind.__subclasses__() for name in _names(subclass))]


def _as_python(path):
    text = path.read_text(encoding="utf-8")
    # A template's indentation is not Python's.
    return text if path.suffix == ".py" else "\n".join(map(str.strip, templatize(text).splitlines()))


def path_of(language):
    return ROOT / "lynus" / "locale" / language / "LC_MESSAGES" / "django.po"


def catalogue(language):
    with path_of(language).open("rb") as file:
        return read_po(file)


def untranslated(messages):
    return [each for each in messages if each.id and (each.fuzzy or not all(forms(each.string)))]


def forms(text):
    """The singular and the plural, or the one form that there is."""
    return list(text) if isinstance(text, tuple | list) else [text]


def update(language, messages):
    """Adds the new messages and drops those that are gone. Returns the ones that are left to translate."""
    known = catalogue(language)
    known.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path_of(language).open("wb") as file:
        write_po(file, known, width=0, ignore_obsolete=True)
    return untranslated(known)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    messages = marked()
    for language in LANGUAGES:
        left = update(language, messages)
        print(f"{path_of(language).relative_to(ROOT)}: {len(left)} of {len(messages)} left to translate")
        for message in left:
            print(f"    {forms(message.id)[0]}")
