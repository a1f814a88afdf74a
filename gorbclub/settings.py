"""Settings come from `GORB_*` variables, which docs/hosts/hosting.md lists. None is required."""

import ssl
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from core.quotas import Quotas
from gorbclub.config import data_dir, environment, static_version
from gorbclub.ops import logs

django_stubs_ext.monkeypatch()  # lets annotations such as ModelAdmin[Member] run

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = Path(environment.text("GORB_DATA_DIR") or data_dir.default()).expanduser().absolute()
DATABASE_URL = environment.url("GORB_DATABASE_URL")
REDIS_URL = environment.url("GORB_REDIS_URL")
EMAIL_URL = environment.url("GORB_EMAIL_URL")
PUBLIC_URL = environment.public_url()
_public = urlsplit(PUBLIC_URL)
_public_host = environment.host_of(_public) if PUBLIC_URL else ""
_THIS_MACHINE = ["localhost", "127.0.0.1", "[::1]"]

DEBUG = environment.flag("GORB_DEBUG")
METRICS_TOKEN = environment.text("GORB_METRICS_TOKEN")
LOGGING = logs.config(environment.choice("GORB_LOG_LEVEL", "INFO", logs.LEVELS))

if (REDIS_URL or DATABASE_URL.startswith("postgres")) and not find_spec("channels_redis"):
    raise ImproperlyConfigured('PostgreSQL and Redis need the extra: pip install ".[scale]"')
if EMAIL_URL and not PUBLIC_URL:
    raise ImproperlyConfigured("GORB_EMAIL_URL needs GORB_PUBLIC_URL, for the links in emails.")
if DEBUG and PUBLIC_URL and _public_host not in _THIS_MACHINE:
    raise ImproperlyConfigured(
        "GORB_DEBUG would show hidden cards and settings to anybody at GORB_PUBLIC_URL."
        " Unset it. GORB_LOG_LEVEL=DEBUG is safe."
    )
if METRICS_TOKEN:
    environment.check_secret("GORB_METRICS_TOKEN", METRICS_TOKEN)

# Lazy, so that a command with no use for the data directory never touches it.
SECRET_KEY = environment.text("GORB_SECRET_KEY") or data_dir.LazyKey(
    lambda: data_dir.secret_key(DATA_DIR)
)

# Phones on the club's Wi-Fi come by whatever address the router gave this machine.
ALLOWED_HOSTS = [_public_host, *_THIS_MACHINE] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SECURE_SSL_REDIRECT = _public.scheme == "https"
# Behind a proxy that hides the scheme, all else redirects for ever, and the desk's check says why.
# It is still served only over https, since no browser sends the session's cookie without it.
SECURE_REDIRECT_EXEMPT = [r"^admin/check/$", r"^strings/"]
SECURE_SSL_HOST = _public.netloc or None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT
SECURE_HSTS_SECONDS = environment.number("GORB_HSTS_DAYS", 365) * 24 * 3600 * SECURE_SSL_REDIRECT
# Whether HSTS covers subdomains, and whether it is preloaded, is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# The club does not terminate TLS, so https means a proxy, most often on this machine.
TRUSTED_PROXIES = environment.networks(
    "GORB_TRUSTED_PROXIES", "127.0.0.1,::1" if SECURE_SSL_REDIRECT else ""
)
ALLOWED_PRIVATE_NETWORKS = environment.networks(
    "GORB_ALLOWED_PRIVATE_NETWORKS",
    danger="an organizer could reach anything behind this server. List only your mail server",
)
SESSION_COOKIE_AGE = 90 * 24 * 3600  # counted from its last use
# Browsers ignore this header on plain HTTP, and log an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

INSTALLED_APPS = [
    "gorbclub.apps.SiteConfig",
    "tournaments",
    "coach",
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
    "rest_framework",  # for its translations
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "allauth",
    "allauth.account",
    "allauth.mfa",
]

MIDDLEWARE = [
    "csp.middleware.CSPMiddleware",
    "gorbclub.ops.monitoring.health.HealthCheckMiddleware",
    "gorbclub.ops.monitoring.metrics.MetricsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "gorbclub.middleware.repeated_forms.RepeatedFormsMiddleware",  # outside all that set cookies
    "accounts.sign_in.middleware.SlidingSessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.sign_in.bearer.token_auth_middleware",
    "accounts.middleware.locale_middleware",
    "accounts.middleware.members_only_middleware",
    "gorbclub.middleware.errors.UrlLimitsMiddleware",
    "gorbclub.middleware.errors.ServiceUnavailableMiddleware",
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],  # QR codes
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
    }
}

ROOT_URLCONF = "gorbclub.urls"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The templates are inside the package in a wheel, and beside it in a checkout.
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
            "libraries": {"icons": "core.icons"},
        },
    },
]

ASSETS_VERSION = static_version.digest_of(PACKAGE_DIR.parent, logs.PACKAGES)
STATIC_URL = f"/static/{ASSETS_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / ASSETS_VERSION
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False  # they would slow the first start

# The database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LOCK_TIMEOUT_SECONDS = 5
_database: dict[str, Any] = (
    environ.Env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / data_dir.DATABASE_FILE}
)
if _database["ENGINE"].endswith("sqlite3"):
    _database["ENGINE"] = "core.db.sqlite"
    _options: dict[str, Any] = {
        # A transaction that reads and then writes cannot wait for the lock unless it began with it.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "cached_statements": 512,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    # Connecting takes longer than most reads. `gorbclub.asgi` still closes a request's connection.
    _database["CONN_MAX_AGE"] = None
else:
    # Under ASGI every request has a thread of its own, and would open a connection of its own.
    _options = {"pool": {"min_size": 2, "max_size": 16}}
    # The pool doubles its wait after each failure, which would delay recovery from a long outage.
    _options["pool"] |= {"reconnect_timeout": 2, "reconnect_failed": lambda pool: pool.check()}
    _database["CONN_HEALTH_CHECKS"] = True
    # A program that hangs loses its row locks. Options in the URL come last, and so override these.
    _given = _database.get("OPTIONS", {}).pop("options", "")
    _options["options"] = (
        f"-c lock_timeout={LOCK_TIMEOUT_SECONDS}s"
        f" -c idle_in_transaction_session_timeout=30s {_given}"
    )
DATABASES = {"default": _database | {"OPTIONS": _options | _database.get("OPTIONS", {})}}

_backups = environment.text("GORB_BACKUP_DIR") or DATA_DIR / "backups"
BACKUP_DIR = Path(_backups).expanduser().absolute()
BACKUP_DAYS = environment.number("GORB_BACKUP_DAYS", 14)
RUNS_NIGHTLY = _database["NAME"] != ":memory:"  # the job's own process could not open it

# Sockets, the cache and Celery: through Redis if there is one, otherwise inside the process

_limit = partial(environment.number, least=1)
QUOTAS = Quotas(
    socket_messages_per_second=_limit(
        "GORB_SOCKET_MESSAGES_PER_SECOND", Quotas.socket_messages_per_second
    ),
    socket_backlog_kb=_limit("GORB_SOCKET_BACKLOG_KB", Quotas.socket_backlog_kb),
    sockets_per_member=_limit("GORB_SOCKETS_PER_MEMBER", Quotas.sockets_per_member),
    sockets_per_address=_limit("GORB_SOCKETS_PER_ADDRESS", Quotas.sockets_per_address),
    socket_opens_per_minute=_limit("GORB_SOCKET_OPENS_PER_MINUTE", Quotas.socket_opens_per_minute),
    request_body_mb=_limit("GORB_REQUEST_BODY_MB", Quotas.request_body_mb),
    api_requests_per_second=_limit("GORB_API_REQUESTS_PER_SECOND", Quotas.api_requests_per_second),
)
HEARTBEAT_SECONDS = 4.0
SWEEP_SECONDS = 0.25

# Moves queue behind some uses of the cache and the rate limits, so they give up on Redis soon.
REDIS_TIMEOUTS = {"socket_timeout": 0.5, "socket_connect_timeout": 0.5}

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Pub/sub ignores Redis's numbered databases, so two clubs would hear each other.
            "CONFIG": {
                "hosts": [REDIS_URL],
                "prefix": f"club{environment.redis_number(REDIS_URL)}",
            },
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_TIMEOUTS,
            # Redis outlives an upgrade, and a pickle names its class's module. Raise this when a
            # cached class moves or changes, so that the old release's entries are never read.
            "VERSION": 2,
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "core.sockets.layer.LocalChannelLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}  # the default is a whole second

# This holds rendered parts of live pages. Each process has its own, so it needs no Redis, and no
# restore or upgrade meets an old entry. It is small, since entries are large and only the latest
# are read.
CACHES["pages"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "pages",
    "OPTIONS": {"MAX_ENTRIES": 400},
}
# This holds the pictures of link previews, of about 100 KB each, by a digest of what they show.
CACHES["previews"] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "LOCATION": "previews",
    "OPTIONS": {"MAX_ENTRIES": 60},
}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
if urlsplit(REDIS_URL).scheme == "rediss":
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}  # or Celery takes any certificate
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep makes up for a lost task
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    "default": {"routing_key": "default"},
    "sweep": {"routing_key": "sweep"},
    "outbox": {"routing_key": "outbox"},
}
CELERY_TASK_ROUTES = {"accounts.tasks.send_deliveries": {"queue": "outbox"}}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # or each loss is a warning
CELERY_DB_REUSE_MAX = 10_000  # or a worker would build a new pool of connections for every task
CELERY_BEAT_SCHEDULER = "gorbclub.celery:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {
        "task": "gorbclub.tasks.sweep",
        "schedule": SWEEP_SECONDS,
        "options": {"queue": "sweep", "expires": 5},
    },
}

# Signing in

AUTH_USER_MODEL = "accounts.Member"
# Each session stores this path, so moving the class would sign everybody out.
AUTHENTICATION_BACKENDS = ["accounts.sign_in.backend.AuthenticationBackend"]
SESSION_ENGINE = "accounts.sign_in.backend"
PASSWORD_HASHERS = [
    "accounts.sign_in.hashers.Argon2Hasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",  # for passwords that 1.0.0 stored
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "accounts.sign_in.passwords.MinimumLengthValidator"},  # it also ends API tokens
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 24 * 3600

ACCOUNT_ADAPTER = "accounts.sign_in.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.sign_in.forms.LoginForm",
    "signup": "accounts.signup.forms.SignupForm",
    "reset_password": "accounts.sign_in.forms.ResetPasswordForm",
    "set_password": "accounts.sign_in.forms.SetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.names.validators"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.sign_in.password_reset.RoleBoundTokenGenerator"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_USER_MODEL_EMAIL_FIELD = None  # `accounts.emails.addresses` keeps the addresses
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole club can be behind one router, so the limits by address are generous, unlike those by
# name.
ACCOUNT_RATE_LIMITS = {
    "signup": "200/m/ip",
    "login": None,  # `accounts.sign_in.attempts` counts these, so a flood spares a known device
    "login_failed": "100/m/ip,8/5m/key",  # wrong second-factor codes
    "reset_password": "100/m/ip,5/m/key",
    "reset_password_from_key": "100/m/ip",
}
ACCOUNT_REAUTHENTICATION_REQUIRED = True  # or a borrowed phone could redirect password resets
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]

MFA_ADAPTER = "accounts.sign_in.second_factor.MFAAdapter"
MFA_FORMS = {
    "activate_totp": "accounts.sign_in.forms.ActivateForm",
    "authenticate": "accounts.sign_in.forms.AuthenticateForm",
    "reauthenticate": "accounts.sign_in.forms.ReauthenticateForm",
}
MFA_ALLOW_UNVERIFIED_EMAIL = True  # an account here is a name, and an address is optional
MFA_TOTP_TOLERANCE = 1  # a club's machine may have no network to set its clock by

# Email

# This tells only of `GORB_EMAIL_URL`. `accounts.emails.mail_server.is_on` knows of the desk's too.
SENDS_MAIL = bool(EMAIL_URL)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 10
if SENDS_MAIL:
    vars().update(environ.Env.email_url_config(EMAIL_URL))
    DEFAULT_FROM_EMAIL = environment.sender("GORB_EMAIL_FROM", f"club@{_public_host}")

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"
FORMAT_MODULE_PATH = "gorbclub.date_formats"

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.sign_in.bearer.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["core.api.parsers.BoundedJsonParser"],
    "DEFAULT_THROTTLE_CLASSES": ["core.api.throttling.CallerThrottle"],
    "EXCEPTION_HANDLER": "core.api.errors.exception_handler",
    "DEFAULT_SCHEMA_CLASS": "gorbclub.web.api.schema.ClubSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "gorbclub",
    "DESCRIPTION": (
        "Whatever a member or a spectator can do on the site, a program can do here with a personal"
        " token. Every refusal has a stable `code`. New keys, codes and listed values may appear"
        " in an answer. `docs/programs/api.md` in the source is the guide, and"
        " `docs/programs/sockets.md` describes the sockets."
    ),
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # The default hook is left out, so that each list of choices stays beside its field.
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "gorbclub.web.api.schema.close_requests_and_open_responses",
    ],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}
