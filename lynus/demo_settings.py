"""The settings of `lynus demo`: a data folder of its own, and users who log in with one click."""

import os

from platformdirs import user_data_dir

os.environ["LYNUS_HOME"] = os.environ.get("LYNUS_HOME") or user_data_dir("lynus-demo")

from lynus.settings import *  # noqa: F403

DEMO = True
