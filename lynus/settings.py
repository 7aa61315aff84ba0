"""Django's settings, from the environment. docs/settings.md describes each variable."""

from lynus import home, variables

HOME = variables.data_folder()
DEMO = False
SECRET_KEY = variables.secret_key(HOME)

# The address that people open. A proxy in front holds the certificate. Without one, Lynus serves this machine alone.
_public = variables.public_url()
PUBLIC_URL = _public.geturl() if _public else ""
PROXY = variables.proxy()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_public.hostname] if _public else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _public else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
LANGUAGE_COOKIE_SECURE = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_SSL_REDIRECT
SECURE_HSTS_SECONDS = 365 * 24 * 3600
SESSION_COOKIE_AGE = 10 * 3600

DATABASE_URL = variables.database_url(HOME)
DATABASES = {"default": variables.database(DATABASE_URL)}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    # Writers queue up instead of failing, and deleted text is overwritten in the file.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = variables.redis_url()
RQ_QUEUES = {"default": {"URL": REDIS_URL}}

INSTALLED_APPS = [
    "lynus",
    "lynus.audit",
    "lynus.accounts",
    "lynus.providers",
    "regulations",
    "procedures",
    "cases",
    "cases.intake",
    "cases.rounds",
    "cases.letters",
    "cases.archive",
    "cases.learning",
    "cases.api",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    *(["django_rq"] if REDIS_URL else []),
]
MIDDLEWARE = [
    "lynus.middleware.log_trouble",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "lynus.middleware.protect",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "lynus.middleware.choose_language",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "lynus.accounts.login.RequireCodeApp",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "lynus.middleware.ShowRefusals",
]
ROOT_URLCONF = "lynus.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [home.SHIPPED / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "lynus.pages.surroundings",
            ],
        },
    }
]
FORM_RENDERER = "lynus.forms.Renderer"
# Messages can name an applicant's file, so they stay out of cookies.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "lynus.accounts.forms.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "accounts:login"
LOGIN_REDIRECT_URL = "accounts:home"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_RESET_TIMEOUT = 3 * 24 * 3600

ACCOUNT_ADAPTER = "lynus.accounts.adapters.Accounts"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]  # there is no sign-up, but the log-in form follows this list
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
# A whole town hall may come from one address, so the tight limits are those for one account.
ACCOUNT_RATE_LIMITS = {"login": "300/m/ip", "login_failed": "30/m/ip,5/5m/key", "reset_password": "30/m/ip,2/5m/key"}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_attempts",
        "OPTIONS": {"MAX_ENTRIES": 1_000_000},  # or a flood of other addresses would push one account's count out
    }
}
MFA_ADAPTER = "lynus.accounts.adapters.Codes"
MFA_SUPPORTED_TYPES = ["totp"]
MFA_TOTP_ISSUER = "Lynus"
MFA_TOTP_TOLERANCE = 1

OIDC_ISSUER = variables.issuer()
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {"APPS": [variables.identity_provider(OIDC_ISSUER)] if OIDC_ISSUER else []}
}
SOCIALACCOUNT_ADAPTER = "lynus.accounts.adapters.IdentityProvider"

EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, DEFAULT_FROM_EMAIL = variables.mail_server()
EMAIL_USE_TLS = EMAIL_HOST not in variables.LOOPBACK_NAMES
EMAIL_TIMEOUT = 10

LANGUAGE_CODE = "nb"
LANGUAGES = [("nb", "Bokmål"), ("nn", "Nynorsk"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "lynus.locale"
TIME_ZONE = "Europe/Oslo"

STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": variables.file_store(),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
MEDIA_ROOT = HOME / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20  # a pasted law
DATA_UPLOAD_MAX_NUMBER_FILES = 2000  # a round's applications; a case has a lower limit of its own
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"class": "lynus.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
