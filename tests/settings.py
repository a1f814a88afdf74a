import atexit
import os
import shutil
import tempfile

# Whatever club the developer's shell points at, tests must not touch it.
for _name in [name for name in os.environ if name.startswith("GORB_")]:
    if not _name.startswith("GORB_TEST_"):
        del os.environ[_name]
os.environ["GORB_DATA_DIR"] = tempfile.mkdtemp(prefix="gorbclub-tests-")
os.environ["GORB_DATABASE_URL"] = os.environ.get("GORB_TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["GORB_DATA_DIR"], ignore_errors=True)

from gorbclub.settings import *  # noqa: E402, F403
from gorbclub.settings import DATA_DIR, DATABASES, SECRET_KEY  # noqa: E402

str(SECRET_KEY)  # made now, or a test that left a backup first would make it look lost

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file and not memory, so that threads lock it as they do in a real club.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    # Nothing here outlives the run. The servers that tests start do flush to disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # So that relying on an order that no query asked for fails here, and not now and then on
    # PostgreSQL.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RUNS_NIGHTLY = False  # its process would look for a real club, and not for the test database
