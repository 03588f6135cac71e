"""Every setting. docs/hosting.md and docs/campus-sign-in.md describe those read from the environment."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_dir

from goblin_site.secret_key import stored_secret_key

env = environ.Env()

# A wheel carries the templates and the manual inside this package; a checkout has them at its top.
_package = Path(__file__).resolve().parent
BASE_DIR = _package / "bundled" if (_package / "bundled").is_dir() else _package.parent
DATA_DIR = Path(env.str("GOBLIN_DATA_DIR", "") or user_data_dir("goblin", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = False
# Secrets are not read through `env`, which takes a leading $ for the name of another variable.
SECRET_KEY = env.ENVIRON.get("GOBLIN_SECRET_KEY") or stored_secret_key(DATA_DIR)

# Addresses

SITE_URL = env.str("GOBLIN_URL", "").strip().rstrip("/").lower()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXIES = env.str("GOBLIN_TRUSTED_PROXIES", "127.0.0.1,::1")
if SITE_URL:
    _url = urlsplit(SITE_URL)
    if not _url.hostname or not re.fullmatch(r"https?://[^/?#@\s]+", SITE_URL):
        raise ImproperlyConfigured(
            f"GOBLIN_URL is {SITE_URL!r}. It must be a scheme and a host, like https://goblin.example.edu"
        )
    ALLOWED_HOSTS.append(f"[{_url.hostname}]" if ":" in _url.hostname else _url.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers log an error for this header on a plain HTTP address.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Apps and pages

INSTALLED_APPS = [
    "goblin_site",
    "campaigns",
    "runner",
    "discussions",
    "battles",
    "goblin_wars",
    "goblin_rush",
    "tabletop",
    "characters",
    "crystals",
    "workshops",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "goblin_site.compression.CompressPages",
    "goblin_site.middleware.content_security_policy",
    "django_htmx.middleware.HtmxMiddleware",
    "goblin_site.middleware.whole_page_sign_in",
    "goblin_site.middleware.refuse_nul",
    "goblin_site.middleware.refuse_long_searches",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "goblin_site.middleware.forms_stay_with_their_owner",
    "allauth.account.middleware.AccountMiddleware",
    "workshops.middleware.WorkshopMiddleware",
    "goblin_site.archived.ArchivedMiddleware",
    "goblin_site.middleware.outdated_pages_reload",
    "goblin_site.middleware.streams_need_our_handler",
]
ROOT_URLCONF = "goblin_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A page leaves a block for whatever a higher app adds. Its namesake in site/fills fills that block.
        "DIRS": [BASE_DIR / "templates" / "site" / "fills", BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "goblin_site.templatetags.form_owner"],
        },
    }
]
# Where a lower app sends people next is the site's choice, as LOGIN_REDIRECT_URL is.
WORKSHOP_HOME_URL = "workshop_home"
SESSIONS_URL = "campaign"
PROJECTOR_URL = "projector"
SESSION_PAGE_URL = "battle_now"
NEW_PARTICIPANT_URL = "class_gallery"
# Says of a participant whether they are past that page.
HAS_SETTLED_IN = "characters.heroes.has_hero"
AFTER_AWARD_URL = "crystal_won"
MEMBER_LEDGER_URL = "character_sheet"
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "goblin_site.static_files.EditionStorage"},
}
# Uploads have no address of their own: a view checks who is asking before it sends one.
MEDIA_ROOT = Path(env.str("GOBLIN_MEDIA_DIR", "") or DATA_DIR / "media")
LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"
CSRF_FAILURE_VIEW = "goblin_site.views.errors.stale_form"

# Above every upload's own limit, so that an ordinary mistake gets its form's message and keeps its text.
MAX_REQUEST_BYTES = 100 * 2**20
# Room for a pasted roster of 5 MB once the browser has escaped it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20
# Set-up and attendance have a tick for everyone in the largest workshop.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 8000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "routes": {"()": "goblin_site.logs.RoutesOnly", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "routes"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "goblin.sqlite3",
        # The server's few threads each keep their connection.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Taking the write lock up front makes racing writers queue instead of fail.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
if env.str("DATABASE_URL", ""):
    DATABASES["default"] = env.db("DATABASE_URL")
    if "postgresql" not in DATABASES["default"].get("ENGINE", ""):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Leave it unset for SQLite.")
    if not find_spec("psycopg_pool"):
        raise ImproperlyConfigured('DATABASE_URL needs the postgres extra: pip install ".[postgres]"')
    DATABASES["default"]["ENGINE"] = "goblin_site.postgresql"
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # A database that vanished without a word would otherwise hold a thread for a quarter of an hour.
        "tcp_user_timeout": 20_000,
        **DATABASES["default"].get("OPTIONS", {}),
        # Left to keep trying, the pool doubles its pauses, and sleeps on long after an outage has ended.
        "pool": {"min_size": 2, "max_size": 30, "timeout": 5, "reconnect_timeout": 2},
    }

# Accounts and mail

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
# Longer than a workshop, so that a phone signs in once.
SESSION_COOKIE_AGE = 90 * 24 * 3600
SESSION_ENGINE = "accounts.sessions"
AUTHENTICATION_BACKENDS = ["accounts.passwords.LimitedBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {"login": "accounts.forms.SignInForm"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
# allauth's limits count a whole room as one person. Ours are in accounts/limits.py.
ACCOUNT_RATE_LIMITS = False

EMAIL_HOST = env.str("GOBLIN_SMTP_HOST", "").strip()
_security = env.str("GOBLIN_SMTP_SECURITY", "").strip().lower() or "starttls"
_ports = {"starttls": "587", "tls": "465", "none": "25"}
if _security not in _ports:
    raise ImproperlyConfigured(f"GOBLIN_SMTP_SECURITY is {_security!r}. It must be starttls, tls or none.")
_port = env.str("GOBLIN_SMTP_PORT", "").strip() or _ports[_security]
if not (_port.isdecimal() and 0 < int(_port) < 65536):
    raise ImproperlyConfigured(f"GOBLIN_SMTP_PORT is {_port!r}. It must be a port number, like 587.")
EMAIL_PORT = int(_port)
EMAIL_USE_TLS, EMAIL_USE_SSL = _security == "starttls", _security == "tls"
EMAIL_HOST_USER = env.str("GOBLIN_SMTP_USER", "")
EMAIL_HOST_PASSWORD = env.ENVIRON.get("GOBLIN_SMTP_PASSWORD", "")
EMAIL_TIMEOUT = 10
_rate = env.str("GOBLIN_MAIL_PER_MINUTE", "").strip() or "30"
if not (_rate.isdecimal() and int(_rate) > 0):
    raise ImproperlyConfigured(f"GOBLIN_MAIL_PER_MINUTE is {_rate!r}. It must be a whole number, like 30.")
MAIL_PER_MINUTE = int(_rate)
DEFAULT_FROM_EMAIL = env.str("GOBLIN_MAIL_FROM", "").strip() or "goblin@localhost"
if EMAIL_HOST and "@" not in env.str("GOBLIN_MAIL_FROM", ""):
    raise ImproperlyConfigured("GOBLIN_SMTP_HOST is set, so GOBLIN_MAIL_FROM must be the sender's address.")

SOCIALACCOUNT_ADAPTER = "accounts.adapters.CampusAdapter"
SOCIALACCOUNT_LOGIN_ON_GET = True
SOCIALACCOUNT_PROVIDERS: dict[str, Any] = {}
if _issuer := env.str("GOBLIN_OIDC_ISSUER", "").strip().rstrip("/"):
    _method = env.str("GOBLIN_OIDC_AUTH_METHOD", "").strip().lower()
    if _method not in ("", "client_secret_basic", "client_secret_post"):
        raise ImproperlyConfigured(
            f"GOBLIN_OIDC_AUTH_METHOD is {_method!r}. It must be client_secret_basic or client_secret_post."
        )
    _domains = env.str("GOBLIN_OIDC_TRUSTED_DOMAINS", "").lower().replace(",", " ").split()
    for _domain in _domains:
        if not re.fullmatch(r"@?[\w-]+(\.[\w-]+)+", _domain):
            raise ImproperlyConfigured(
                f"GOBLIN_OIDC_TRUSTED_DOMAINS has {_domain!r}. List whole domains, like example.edu"
            )
    _campus = {
        "provider_id": "campus",
        "name": env.str("GOBLIN_OIDC_NAME", "") or "your campus account",
        "client_id": env.str("GOBLIN_OIDC_CLIENT_ID", ""),
        "secret": env.ENVIRON.get("GOBLIN_OIDC_CLIENT_SECRET", ""),
        "settings": {
            "server_url": _issuer,
            "oauth_pkce_enabled": True,
            "token_auth_method": _method,
            "trusted_domains": [domain.removeprefix("@") for domain in _domains],
        },
    }
    if not (_campus["client_id"] and _campus["secret"]):
        raise ImproperlyConfigured(
            "GOBLIN_OIDC_ISSUER is set, so GOBLIN_OIDC_CLIENT_ID and GOBLIN_OIDC_CLIENT_SECRET must be too."
        )
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {"APPS": [_campus]}
