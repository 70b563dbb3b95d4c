"""Django's settings. docs/running.md lists the environment variables that change them."""

from datetime import timedelta
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured

from combat.data.folder import data_folder, secret_key
from combat.data.sqlite import DATABASE, DURABLE, PATIENCE_SECONDS
from combat.site.network import LOOPBACK, public_address

env = environ.Env()

DATA_FOLDER = data_folder()
# A wheel carries templates/ and static/ inside this package; a checkout has them at its top.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent

DEBUG = False
SECRET_KEY = env.str("ROUNDKEEPER_SECRET_KEY", default="") or secret_key(DATA_FOLDER)
if len(SECRET_KEY) < 50:
    raise ImproperlyConfigured("The secret key must have at least 50 characters.")
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.list("ROUNDKEEPER_HOSTS", default=[])]
LAN_ORIGIN = ""  # Where phones reach the site. `serve --lan` sets it.
PUBLIC_ORIGIN = ""
# Whose X-Forwarded-For and X-Forwarded-Proto the server believes.
TRUSTED_PROXIES = env.list("ROUNDKEEPER_PROXIES", default=[LOOPBACK])
REQUEST_THREADS = 8
REQUESTS_A_MINUTE = env.int("ROUNDKEEPER_REQUESTS_A_MINUTE", default=1200)
JOINS_A_MINUTE = env.int("ROUNDKEEPER_JOINS_A_MINUTE", default=60)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "characters.campaigns",
    "characters.equipment",
    "characters.pictures",
    "characters.roster",
    "combat.encounters",
    "combat.journal",
    "combat.lab",
    "combat.site",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "combat.site.idempotency.Once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "combat.site.guards.Guard",
    "characters.common.dates.in_viewers_zone",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "combat.site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "environment": "combat.site.jinja.environment",
            "context_processors": ["combat.site.idempotency.form_inputs"],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.Jinja2"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STATIC_ROOT = DATA_FOLDER / "static"
STORAGES = {
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

if env.str("DATABASE_URL", default=""):
    _database = env.db_url("DATABASE_URL")
    if _database.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres://.")
    # Without its database a tap soon gets an answer, and the pool never waits long to try again.
    _pool = {"min_size": 1, "max_size": 10, "timeout": 3, "reconnect_timeout": 2}
    _database["OPTIONS"] = {"connect_timeout": 3, **_database.get("OPTIONS", {}), "pool": _pool}
    _database["CONN_HEALTH_CHECKS"] = True
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that starts to write fails at once if another is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": PATIENCE_SECONDS,
            # Each thread has a cache of its own, and the system already keeps the file in memory.
            "init_command": f"PRAGMA journal_mode=WAL; {DURABLE}; PRAGMA cache_size=-500",
        },
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaigns.User"
LOGIN_URL = "campaigns:sign_in"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_CALLABLE = "combat.site.errors.locked_out"
AXES_DISABLE_ACCESS_LOG = True
SESSION_ENGINE = "characters.campaigns.session_store"
SESSION_COOKIE_NAME = "roundkeeper"  # Cookies ignore ports, and localhost may run other sites.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "combat.site.errors.stale_form"
# Browsers ignore this header on a LAN's plain http, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None

if env.str("ROUNDKEEPER_URL", default=""):
    _public = public_address(env.str("ROUNDKEEPER_URL"))
    PUBLIC_ORIGIN = f"https://{_public.netloc}"
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"class": "combat.site.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # Its page says what to do.
    },
}
