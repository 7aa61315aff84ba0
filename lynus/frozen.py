"""The base of every value that is stored as JSON or comes from outside."""

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Building the validators on first use keeps the commands quick to start.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
