"""Django's settings, read from the environment. docs/operator/running.md lists the variables."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.conf.locale import LANG_INFO

from chinchon_site.locale.catalogs import LOCALE_DIR
from chinchon_site.operations.data_dir import (
    CHECKOUT,
    IS_CHECKOUT,
    SQLITE_NAME,
    kept_secret,
    open_data_dir,
    open_sqlite,
)
from chinchon_site.operations.variables import (
    NO_MAIL,
    email_address,
    hosts,
    key,
    line,
    mail_url,
    number,
    redis_number,
    redis_url,
    seconds,
    site_address,
    switch,
    time_zone,
    url,
)

django_stubs_ext.monkeypatch()
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = open_data_dir()
SECRET_KEY = env.str("CHINCHON_SECRET_KEY", "") or kept_secret(DATA_DIR / "secret_key")
DEBUG = False

# The address that people use. Without one, `serve` fills in its own.
SITE_URL = site_address("CHINCHON_URL")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *filter(None, [urlsplit(SITE_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
HTTPS = SITE_URL.startswith("https://")
# The server speaks plain HTTP, so an https address means that a proxy stands in front of it.
TRUSTED_PROXIES = number("CHINCHON_PROXIES", int(HTTPS))
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS and TRUSTED_PROXIES > 0
SECURE_HSTS_SECONDS = number("CHINCHON_HSTS_DAYS", 30) * 24 * 3600 if HTTPS else 0
# Django would have HSTS cover subdomains and ask for preloading. Those hosts are not ours to bind.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
METRICS_TOKEN = env.str("CHINCHON_METRICS_TOKEN", "")
BACKUPS_KEPT = number("CHINCHON_BACKUPS_KEPT", 7)

# Who answers for the site. The privacy, terms and contact pages are filled in from these.
OPERATOR = {
    "name": line("CHINCHON_OPERATOR_NAME"),
    "address": line("CHINCHON_OPERATOR_ADDRESS"),
    "email": email_address("CHINCHON_OPERATOR_EMAIL"),
}
MINIMUM_AGE = number("CHINCHON_MINIMUM_AGE", 14)

THROTTLE = switch("CHINCHON_THROTTLE", default=True)
MAX_BODY_BYTES = 64 * 1024
HTTP_THREADS = 8
REDIS_URL = redis_url("REDIS_URL")

INSTALLED_APPS = [
    "chinchon_site",
    "games",
    "games.clubs",
    "games.contests",
    "games.history",
    "games.house_rules",
    "games.rankings",
    "games.review",
    "games.scorepad",
    "games.social",
    "games.tournaments",
    "games.league",
    "games.moderation",
    "accounts.activity",
    "accounts.notifications",
    "accounts.oauth",
    "accounts.screening",
    "accounts",
    "allauth",
    "allauth.account",
    "rest_framework",
    "drf_spectacular",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
# Each folder in these may have urls, jobs, receivers and more: see core/features.py.
FEATURE_PACKAGES = ["games", "accounts"]

MIDDLEWARE = [
    "chinchon_site.operations.middleware.probes_and_timing",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "chinchon_site.server.compression.public_pages",
    "chinchon_site.server.cors.open_to_other_sites",
    "chinchon_site.server.middleware.security_headers",
    "django.middleware.locale.LocaleMiddleware",
    "chinchon_site.about.indexing.Indexing",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.pages.middleware.visitor_pages",
    "chinchon_site.server.middleware.storable_text_only",
    "chinchon_site.server.middleware.RefusalPages",
    "games.moderation.middleware.Moderation",
]

ROOT_URLCONF = "chinchon_site.urls"
CSRF_FAILURE_VIEW = "chinchon_site.server.errors.csrf_failure"

FILES_DIR = CHECKOUT if IS_CHECKOUT else PACKAGE_DIR
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The operator's own come first. The help is in docs/player/.
        "DIRS": [DATA_DIR / "templates", FILES_DIR / "templates", FILES_DIR / "docs"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "chinchon_site.pages.mail_context",
            ],
        },
    }
]

# Off by default, because PgBouncer in transaction mode may lose them.
PREPARED_STATEMENTS = switch("CHINCHON_PREPARED_STATEMENTS", default=False)
database: dict[str, Any] = env.db_url_config(
    url("DATABASE_URL", "postgres", "postgresql", "sqlite") or f"sqlite:///{SQLITE_NAME}"
)
# Each thread that uses the database is long-lived and keeps its connection. A pool would add
# nothing, and its back-off delays the recovery from a restart.
database["CONN_MAX_AGE"] = None
if database["ENGINE"].endswith("sqlite3"):
    database |= {
        "NAME": open_sqlite(DATA_DIR / database["NAME"]),
        "OPTIONS": {
            # SQLite has no row locks: IMMEDIATE takes the write lock before the first read.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
            "timeout": 30,
        },
    }
else:
    database["CONN_HEALTH_CHECKS"] = True
    # Behind PgBouncer a cursor ends with its transaction. Long reads are paged by key.
    database["DISABLE_SERVER_SIDE_CURSORS"] = True
    database["OPTIONS"] = {
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "prepare_threshold": 0 if PREPARED_STATEMENTS else None,
        "tcp_user_timeout": 15_000,
        **database.get("OPTIONS", {}),
    }
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
if REDIS_URL:
    CACHES["default"]["BACKEND"] = "chinchon_site.server.cache.RedisOrMemory"
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Redis keeps keys apart by database number, but not messages.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"chinchon{redis_number(REDIS_URL)}"},
        }
    }

AUTH_USER_MODEL = "accounts.User"
PASSWORD_HASHERS = ["accounts.auth.hashers.OneAtATime"]
SESSION_ENGINE = "accounts.auth.sessions"
# A game can last months.
SESSION_COOKIE_AGE = 365 * 24 * 3600
AUTHENTICATION_BACKENDS = ["accounts.backends.NameOrEmailBackend"]
AUTH_PASSWORD_VALIDATORS = [{"NAME": "accounts.auth.passwords.PasswordRules"}]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_ADAPTER = "accounts.pages.adapter.AccountAdapter"
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_RATE_LIMITS = False  # accounts/auth/rates.py has them, for pages and API alike.

mail_server = mail_url("EMAIL_URL")
SENDS_MAIL = mail_server != NO_MAIL
MAIL_DIR = None if mail_server else DATA_DIR / "mail"
if MAIL_DIR:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = MAIL_DIR
else:
    vars().update(env.email_url_config(mail_server))
if mail_server.startswith("smtp"):
    EMAIL_BACKEND = "accounts.notifications.transports.smtp.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("CHINCHON_FROM_EMAIL", "") or (
    f"Chinchón <no-reply@{urlsplit(SITE_URL).hostname or 'localhost'}>"
)

MAIL_DELAY_SECONDS = seconds("CHINCHON_MAIL_DELAY", 60)
DELIVERY_LEASE_SECONDS = seconds("CHINCHON_DELIVERY_LEASE", 15, least=1)
NOTIFICATION_DAYS = number("CHINCHON_NOTIFICATION_DAYS", 0)
ALLOWED_HOOKS = hosts("CHINCHON_ALLOWED_HOOKS")
PUSH_KEY = key("CHINCHON_PUSH_KEY") or kept_secret(
    DATA_DIR / "push_key", lambda: secrets.token_urlsafe(32)
)

LANGUAGE_CODE = "es"
LANGUAGES = [("es", "Español"), ("es-ar", "Español rioplatense"), ("en", "English")]
LANG_INFO["es-uy"] = {"fallback": ["es-ar"]}  # Django would give Uruguay's browsers plain "es".
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LOCALE_PATHS = [LOCALE_DIR]
FORMAT_MODULE_PATH = "chinchon_site.locale"
TIME_ZONE = "UTC"
DAILY_TIME_ZONE = time_zone("CHINCHON_DAILY_TIME_ZONE", "Europe/Madrid")

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
FILE_UPLOAD_PERMISSIONS = None  # Collected files follow the umask, as all others do.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "chinchon_site.server.static_files.HashedModules"},
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.auth.authentication.BearerAuthentication",
        "accounts.auth.authentication.CookieAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["chinchon_site.server.parsing.GuardedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["accounts.auth.invites.ScopedJSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "chinchon_site.server.parsing.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "chinchon_site.openapi.schema.RouteSchema",
    "EXCEPTION_HANDLER": "chinchon_site.server.errors.handle_exception",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Chinchon",  # Generators name a package after it, and stumble on the accent.
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "OAS_VERSION": "3.1.0",
    "DEFAULT_GENERATOR_CLASS": "chinchon_site.openapi.schema.Generator",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": [],  # Choices are named in openapi/naming.py.
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "PATH_CONVERTER_OVERRIDES": {"id": int},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "chinchon_site.operations.logs.WithoutSecrets",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Replaces Django's handler that mails local variables, seeds included, to the operators.
        "django": {"handlers": [], "level": "ERROR"},
        # This prints a traceback a second while Redis is away. The site says it once.
        "channels_redis": {"level": "CRITICAL"},
    },
}
