"""Django's settings. Whoever runs Privet changes them only through the environment, as docs/hosting.md describes."""

from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.conf import global_settings
from django.utils.translation import to_language

from webapp import VERSION as VERSION
from webapp.hosting.datadir import choose_folder_for_compiled_code, load_secret_key, prepare_data_folder
from webapp.hosting.logs import LOGGING as LOGGING
from webapp.hosting.safety import refuse_unsafe_settings

env = environ.Env()

# Folders

PACKAGE = Path(__file__).resolve().parent
# A wheel holds templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = prepare_data_folder()
choose_folder_for_compiled_code()

# Security

SECRET_KEY = env.str("PRIVET_SECRET_KEY", "") or load_secret_key(DATA_DIR)
DEBUG = False
PUBLIC_URL = env.str("PRIVET_URL", "").strip().rstrip("/").lower()
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *env.list("PRIVET_ALLOWED_HOSTS", default=[])]
if _public_host := urlsplit(PUBLIC_URL).hostname:
    ALLOWED_HOSTS.append(_public_host)

# An https address means production, behind a proxy that ends TLS.
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
refuse_unsafe_settings(PUBLIC_URL, ALLOWED_HOSTS, SECRET_KEY, env.ENVIRON)
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    # Health checks may ask the process directly, in plain HTTP.
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
    }
}
# The labels form has a few fields for each of up to 500 levels.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500
# Room for an imported settings file, encoded as a form's field.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20

# Apps, middleware and pages

INSTALLED_APPS = [
    "webapp",
    "webapp.common",
    "webapp.jobs",
    "webapp.accounts",
    "webapp.preferences",
    "webapp.products",
    "webapp.lab",
    "surveys",
    "webapp.studies",
    "webapp.reports",
    "webapp.power",
    "webapp.homes",
    "webapp.live",
    "webapp.visitors",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
]
MIDDLEWARE = [
    # These two come first, so that they also see the errors of the other middleware.
    "webapp.common.middleware.echo_request_id",
    "webapp.common.middleware.convert_api_errors_to_json",
    "django.middleware.security.SecurityMiddleware",
    "webapp.common.middleware.add_content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    # After WhiteNoise, so that static files can still be cached.
    "webapp.common.middleware.forbid_caching",
    "django.middleware.locale.LocaleMiddleware",
    "webapp.common.middleware.refuse_nul_characters",
    "webapp.common.middleware.correct_last_slash",
    # Before anything that reads a form.
    "webapp.homes.upload_middleware.HomeUploadMiddleware",
    # Before the session, CSRF and message middleware, so that it sees the cookies that they set.
    "webapp.common.repeated_posts.RepeatedPostMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "webapp.common.middleware.explain_wrong_method",
    "webapp.common.middleware.RateLimitMiddleware",
    "webapp.visitors.middleware.PrivateLinkMiddleware",
]
ROOT_URLCONF = "webapp.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "webapp.live.access.navigation",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "webapp.templatetags.figures",
                "webapp.templatetags.icons",
                "webapp.templatetags.tabs",
            ],
        },
    }
]
FORM_RENDERER = "webapp.common.form_renderer.FormRenderer"
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Static files are served from where they are, so there is no `collectstatic` step.
WHITENOISE_USE_FINDERS = True

# The database

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL") | {"CONN_HEALTH_CHECKS": True}}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "privet.sqlite3"}}
# Connecting takes longer than answering a decision, even on SQLite, which reads its schema each time.
DATABASES["default"]["CONN_MAX_AGE"] = 60
if DATABASES["default"]["ENGINE"] == "django.db.backends.postgresql":
    DATABASES["default"]["ENGINE"] = "webapp.hosting.postgres"
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A transaction takes the write lock as it begins, and waits for it. Taking it later could fail at once.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # With a write-ahead log, readers and the writer do not wait for each other.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Time and language

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LOCALE_PATHS = [PACKAGE / "locale"]
# Only languages that Privet itself has, so that no page mixes its English with Django's translations.
_language_codes = {LANGUAGE_CODE}
for _catalog in PACKAGE.glob("locale/*/LC_MESSAGES/django.mo"):
    _locale_name = _catalog.parent.parent.name
    _language_codes.add(to_language(_locale_name))
LANGUAGES = [(code, name) for code, name in global_settings.LANGUAGES if code in _language_codes]

# Background jobs

# The queue is in this file unless there is a Redis.
QUEUE_FILE = DATA_DIR / "queue.sqlite3"
REDIS_URL = env.str("REDIS_URL", "")
JOB_MINUTES = env.float("PRIVET_JOB_MINUTES", 120)
JOB_MEGABYTES = env.int("PRIVET_JOB_MEGABYTES", 0)  # 0 is half of the machine's memory.

# Mail

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    # This sets EMAIL_BACKEND, EMAIL_HOST, EMAIL_PORT and the like.
    globals().update(env.email("EMAIL_URL"))
    EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("PRIVET_MAIL_FROM", "privet@localhost")

# The live home

HOME_ASSISTANT_URL = env.str("PRIVET_HA_URL", "").rstrip("/")
HOME_ASSISTANT_TOKEN = env.str("PRIVET_HA_TOKEN", "")

# Accounts

PASSWORD_RESET_TIMEOUT = 3600
AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_FAILURE_VIEW = "webapp.accounts.unsent_forms.csrf_failure"
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "lab:home"
LOGOUT_REDIRECT_URL = "home"

# The API

REST_FRAMEWORK = {
    # Each view names the kind of token that it takes. No session cookie reaches the API.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    # A token alone decides access. With the default, AllowAny, the schema would call every token optional.
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "webapp.api.exception_handler.handle_exception",
    "UNICODE_JSON": False,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Privet",
    "DESCRIPTION": "Choose privacy settings, change them, and ask whether something is allowed.",
    "VERSION": VERSION,
    "OAS_VERSION": "3.1.0",
    # Operations are named and grouped by what follows this. Generated clients depend on those names.
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],
}
