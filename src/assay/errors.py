"""Errors that are the user's to mend."""


class UsageError(Exception):
    """A wrong path, flag or setting. The message is one line that names the cause; the command exits with 2."""
