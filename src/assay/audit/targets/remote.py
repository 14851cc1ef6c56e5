"""Fetches the newest commit of a git URL."""

from __future__ import annotations

import os
import re
import subprocess
from pathlib import Path

from assay.audit.targets import revisions
from assay.audit.targets.snapshot import Snapshot, snapshot
from assay.commits import Commit, commit_id
from assay.errors import UsageError
from assay.workspace import run_git

_URL = re.compile(r"[A-Za-z][\w+.-]*://|[\w.-]+@[\w.-]+:")
_PRIVATE = re.compile(r"(?s)(?<=://).*@|[?#][^@]*\Z")
_SECONDS = 600
_INHERITED = ("GIT_SSH", "GIT_SSH_COMMAND", "GIT_ASKPASS", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH")


def is_url(target: str) -> bool:
    # assay: ignore[path-traversal] only a name of the form of a URL is looked for, and nothing is read
    return bool(_URL.match(target)) and not os.path.exists(target)


def without_credentials(url: str) -> str:
    """A token may stand as the user's name, or in the query."""
    return _PRIVATE.sub("", url)


def fetch(url: str, into: Snapshot, *, follow_redirects: bool = True) -> None:
    variables = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    variables |= {"GIT_ALLOW_PROTOCOL": "https:http:ssh:file", "GIT_TERMINAL_PROMPT": "0"}
    if not follow_redirects:
        variables |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "http.followRedirects", "GIT_CONFIG_VALUE_0": "0"}
    with snapshot(into.name) as clone:
        command = "clone", "--quiet", "--bare", "--depth=1", "--template=", "--", url, "."
        try:
            run_git(clone.root, *command, variables=variables, seconds=_SECONDS)
        except subprocess.TimeoutExpired:
            raise UsageError(f"cannot clone {into.name}: it took over {_SECONDS} seconds") from None
        except subprocess.CalledProcessError as error:
            raise UsageError(f"cannot clone {into.name}: {_censored(os.fsdecode(error.stderr), url)}") from None
        except OSError as error:
            raise UsageError(f"cannot clone {into.name}: {error.strerror}") from None
        revisions.copy(revisions.in_commit(_head(clone.root, into.name)), into)


def _head(repository: Path, name: str) -> Commit:
    if not (head := commit_id(repository, "HEAD")):
        raise UsageError(f"{name} has no commit on its default branch")
    return Commit(repository, head)


def _censored(message: str, url: str) -> str:
    """Git, or the server through it, may repeat any part of the URL."""
    from urllib.parse import unquote

    parts = {part for private in _PRIVATE.findall(url) for part in re.split(r"[:@?#&=/]", private) if part}
    for part in sorted({*parts, *map(unquote, parts)}, key=lambda part: (-len(part), part)):
        message = re.sub(rf"(?<![A-Za-z0-9]){re.escape(part)}(?![A-Za-z0-9])", "***", message)
    return " ".join(message.split())
