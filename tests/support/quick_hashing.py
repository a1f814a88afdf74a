"""Settings for a real server at which many sign up: sixty real hashes take half a minute."""

from gorbclub.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
