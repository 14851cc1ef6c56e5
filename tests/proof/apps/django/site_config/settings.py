import secrets

SECRET_KEY = secrets.token_hex()
ALLOWED_HOSTS = ["shop.example"]
ROOT_URLCONF = "site_config.urls"
INSTALLED_APPS = ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "shop"}}
