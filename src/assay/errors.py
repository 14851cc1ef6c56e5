"""How a job can end."""

from enum import IntEnum


class ExitCode(IntEnum):
    CLEAN = 0
    FINDINGS = 1
    USAGE = 2
    INCOMPLETE = 3


class UsageError(Exception):
    """A wrong path, flag or setting. The message is one line that names the cause; the command exits with 2."""
