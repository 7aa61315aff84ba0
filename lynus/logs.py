"""One JSON object a line, made only of what cannot hold personal data."""

import json
import logging
from datetime import UTC, datetime
from traceback import walk_tb
from uuid import UUID

OURS = ("lynus", "regulations", "procedures", "cases")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
            **getattr(record, "request_facts", {}),
        }
        if record.exc_info and record.exc_info[1]:
            line["errors"] = _errors(record.exc_info[1])
        return json.dumps(line, ensure_ascii=False)


def _message(record: logging.LogRecord) -> str:
    """Libraries build addresses and values into their messages, so of theirs only the place is given."""
    if record.name.partition(".")[0] not in OURS:
        return f"{record.module}.{record.funcName}:{record.lineno}"
    return str(record.msg) % tuple(value if isinstance(value, int | UUID) else "…" for value in record.args or ())


def _errors(error: BaseException | None) -> list[dict[str, object]]:
    """The error and its causes, each by type and place. Their words can quote a row, a file or a prompt."""
    errors: list[dict[str, object]] = []
    while error and len(errors) < 5:
        stack = [f"{frame.f_globals.get('__name__')}:{line}" for frame, line in walk_tb(error.__traceback__)]
        errors.append({"type": f"{type(error).__module__}.{type(error).__qualname__}", "stack": stack})
        error = error.__cause__ or error.__context__
    return errors
