import atexit
import os
import shutil
import tempfile

os.environ["LYNUS_HOME"] = tempfile.mkdtemp(prefix="lynus-test-")
atexit.register(shutil.rmtree, os.environ["LYNUS_HOME"], ignore_errors=True)
OF_REAL_USE = ("LYNUS_MODEL", "LYNUS_URL", "LYNUS_OIDC", "LYNUS_MAIL", "LYNUS_S3", "LYNUS_PROXY", "REDIS_URL")
for name in [name for name in os.environ if name.startswith(OF_REAL_USE)]:
    del os.environ[name]

from lynus.settings import *  # noqa: E402, F403
from lynus.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: threads share it, and erasing can be checked in its bytes.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
