"""Turns what a request names into an order, if the operator allows it."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path

from assay.audit.targets.remote import is_url
from assay.errors import UsageError
from assay.jobs.orders import AuditOrder, ReviewOrder
from assay.review.report import Mode

_HOST = r"(?P<host>[a-z0-9][a-z0-9.-]*(?::\d{1,5})?)"
_USER, _PATH = r"\w[\w.-]*@", r"[\w~][\w.~/+-]*"
# Narrower than what git accepts, so that git cannot read another host out of a URL than we do.
_GIT_URLS = [
    re.compile(pattern, re.ASCII | re.IGNORECASE)
    for pattern in (
        rf"https://{_HOST}/{_PATH}",
        rf"ssh://(?:{_USER})?{_HOST}/{_PATH}",
        rf"{_USER}(?P<host>[a-z0-9][a-z0-9.-]*):/?{_PATH}",
    )
]


class NotAllowed(UsageError):
    """The target may exist, but lies outside what the operator has opened."""


class Admission:
    def __init__(self, roots: Sequence[str], git_hosts: Sequence[str]) -> None:
        for root in roots:
            if not os.path.isdir(root):
                raise UsageError(f"--root {root}: there is no such folder")
        for host in git_hosts:
            if not re.fullmatch(_HOST, host.lower()):
                raise UsageError(f"--git-host takes a host's name and perhaps a port, not {host!r}")
        self.roots = [Path(root).resolve() for root in roots]
        self.git_hosts = [host.lower() for host in git_hosts]

    def audit(self, target: str, use_model: bool) -> AuditOrder:
        """Of a git URL, or of a folder or a zip under a root. A relative path starts at the first root."""
        if is_url(target):
            self._check_url(target)
            return AuditOrder(source="git", target=target, use_model=use_model)
        _, path = self._locate(target)
        if not path.is_dir() and path.suffix.lower() != ".zip":
            raise UsageError(f"{path} is neither a folder nor a zip")
        return AuditOrder(source="path", target=str(path), use_model=use_model)

    def review(self, target: str, diff: str | None, mode: Mode | None, max_rounds: int | None) -> ReviewOrder:
        """Of a file, or of the change since `diff` in a folder."""
        root, path = self._locate(target)
        if path.is_dir() != bool(diff):
            raise UsageError("name a file to review, or a repository's folder and the base of its change")
        folder, file = (path, None) if diff else (root, str(path))
        return ReviewOrder(folder=str(folder), file=file, diff=diff, mode=mode, max_rounds=max_rounds)

    def _locate(self, target: str) -> tuple[Path, Path]:
        """Its root, and its path with links resolved. What lies outside gets one answer, whether or not it exists."""
        try:
            path = Path(os.path.realpath(self.roots[0] / target))
        except ValueError:
            raise UsageError("the path holds a character that no path has") from None
        if (root := next((root for root in self.roots if path.is_relative_to(root)), None)) is None:
            raise NotAllowed(f"{target} is not under {' or '.join(map(str, self.roots))}; see `assay serve --root`")
        if not os.path.exists(path):
            raise UsageError(f"there is no {path}")
        return root, path

    def _check_url(self, url: str) -> None:
        """No message repeats the URL, which may hold a key."""
        if (match := next(filter(None, (form.fullmatch(url) for form in _GIT_URLS)), None)) is None:
            raise UsageError(
                "a git URL must be https://HOST/PATH, ssh://USER@HOST/PATH or USER@HOST:PATH, with no password, token "
                "or query; give workers their credentials through git or ssh"
            )
        if (host := match["host"].lower()) not in self.git_hosts:
            raise NotAllowed(f"git URLs at {host} are not allowed; see `assay serve --git-host`")
