"""The settings of `lynus demo`: a data folder of its own, and users who log in with one click."""

import os

from platformdirs import user_data_dir

os.environ["LYNUS_HOME"] = os.environ.get("LYNUS_HOME") or user_data_dir("lynus-demo")
# It stays on this machine, and needs no worker, whatever is set for real use.
for name in ("LYNUS_URL", "LYNUS_OIDC_ISSUER", "LYNUS_MAIL_URL", "LYNUS_S3_URL", "REDIS_URL"):
    os.environ.pop(name, None)

from lynus.settings import *  # noqa: E402, F403

DEMO = True
# A session holds only where its backend is listed, so one that began with a click is void under `lynus serve`.
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
# Nobody collects the demo's log, so it shows plain tracebacks.
LOGGING = LOGGING | {"handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}}}  # noqa: F405
