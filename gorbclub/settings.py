"""Settings come from `GORB_*` variables, which docs/hosting.md lists. None is required."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import SimpleLazyObject

from gorbclub import assets, data_dir

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[Member] run

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(env.str("GORB_DATA_DIR", "") or data_dir.default()).expanduser().absolute()
DATABASE_URL = env.str("GORB_DATABASE_URL", "")
REDIS_URL = env.str("GORB_REDIS_URL", "")
PUBLIC_URL = env.str("GORB_PUBLIC_URL", "").rstrip("/").lower()
EMAIL_URL = env.str("GORB_EMAIL_URL", "")

for _name, _value, _schemes in (
    ("GORB_DATABASE_URL", DATABASE_URL, ("postgresql://", "postgres://", "sqlite://")),
    ("GORB_REDIS_URL", REDIS_URL, ("redis://", "rediss://")),
    ("GORB_PUBLIC_URL", PUBLIC_URL, ("https://", "http://")),
    ("GORB_EMAIL_URL", EMAIL_URL, ("smtp+tls://", "smtp+ssl://", "smtp://")),
):
    if _value and not _value.startswith(_schemes):
        raise ImproperlyConfigured(f"{_name} must begin with one of {', '.join(_schemes)}")
if (REDIS_URL or DATABASE_URL.startswith("postgres")) and not find_spec("channels_redis"):
    raise ImproperlyConfigured('PostgreSQL and Redis need the extra: pip install ".[scale]"')
if EMAIL_URL and not PUBLIC_URL:
    raise ImproperlyConfigured("GORB_EMAIL_URL needs GORB_PUBLIC_URL, for the links in letters.")

DEBUG = env.bool("GORB_DEBUG", False)
# Lazy, so that a command with no use for the data directory never touches it.
SECRET_KEY = env.str("GORB_SECRET_KEY", "") or SimpleLazyObject(
    lambda: data_dir.secret_key(DATA_DIR)
)

# Phones on the club's Wi-Fi come by whatever address the router gave this machine.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_AGE = 90 * 24 * 3600
# Browsers ignore this header on plain HTTP, and log an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

INSTALLED_APPS = [
    "gorbclub.apps.SiteConfig",
    "tournaments",
    "games",
    "chat",
    "accounts",
    "banks",
    "gorbclub.apps.ClubAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
]

MIDDLEWARE = [
    "gorbclub.health.answer_first",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.club_locale",
    "accounts.door.members_only",
]

ROOT_URLCONF = "gorbclub.urls"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package when installed from the wheel, beside it in a checkout.
        "DIRS": [PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.visitors.club_context",
            ],
        },
    },
]

ASSETS_VERSION = assets.version(PACKAGE_DIR.parent)
STATIC_URL = f"/static/{ASSETS_VERSION}/"

# The database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "club.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    _options: dict[str, Any] = {
        # A transaction that reads and then writes cannot wait for the lock unless it began with it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    # Under ASGI every request has a thread of its own, and would open a connection of its own.
    _options = {"pool": {"min_size": 2, "max_size": 16}}
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}

# Sockets, the cache and Celery: through Redis if there is one, otherwise inside the process

HEARTBEAT_SECONDS = 4.0
SWEEP_SECONDS = 0.25

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "realtime.layer.LocalChannelLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}  # the default is a whole second

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep makes up for a lost task
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    "default": {"routing_key": "default"},
    "sweep": {"routing_key": "sweep"},
}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # keeps no file: deadlines are rows
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "gorbclub.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"queue": "sweep", "expires": 5},
    },
}

# Signing in

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 24 * 3600

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", *["email"] * bool(EMAIL_URL), "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.validators"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.reset_tokens.RoleBoundTokens"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club can be behind one router, so the limits by address are wide and that by name is not.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/m/ip",
    "login": "200/m/ip",
    "login_failed": "100/m/ip,8/5m/key",
}

SENDS_MAIL = bool(EMAIL_URL)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
if SENDS_MAIL:
    vars().update(env.email_url_config(EMAIL_URL))
    DEFAULT_FROM_EMAIL = env.str("GORB_EMAIL_FROM", f"club@{urlsplit(PUBLIC_URL).hostname}")

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"
FORMAT_MODULE_PATH = "gorbclub.formats"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "PAGE_SIZE": 50,
    "EXCEPTION_HANDLER": "gorbclub.api_errors.with_code",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("GORB_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": []},
        # Its warnings quote the path of every 4xx, and one-time links are paths.
        "django.request": {"level": "ERROR"},
    },
}
