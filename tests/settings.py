import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(10_000)  # As the `chinchon` command does.
os.environ["CHINCHON_DATA_DIR"] = tempfile.mkdtemp(prefix="chinchon-tests-")
atexit.register(shutil.rmtree, os.environ["CHINCHON_DATA_DIR"], ignore_errors=True)
# The tests never touch a database, Redis or mail server that the environment happens to name.
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
    os.environ.pop(name, None)
ON_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
if ON_POSTGRESQL:
    os.environ["DATABASE_URL"] = "postgres://127.0.0.1:1/unset"  # conftest.py starts the real one.

from chinchon_site.locale.catalogs import compile_catalogs
from chinchon_site.settings import *  # noqa: F403
from chinchon_site.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES

compile_catalogs()
STATIC_ROOT.mkdir()

SITE_URL = "http://testserver"
THROTTLE = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
if not ON_POSTGRESQL:
    # The in-memory database fails under threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # This database is thrown away. The servers that tests start do wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += " PRAGMA synchronous=OFF;"
