"""Secrets that their own form gives away, wherever they are written."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from assay.engine.secrets.names import is_placeholder


class Match(NamedTuple):
    start: int
    end: int
    kind: str


# Each expression starts with a literal, which is searched for much faster than a choice, and repeats within bounds.
_TOKENS = {
    "an AWS access key": r"A[KS]IA[A-Z2-7]{16}\b",
    "a GitHub token": r"g(?:h[pousr]_[A-Za-z0-9]{36,255}|ithub_pat_\w{60,255})",
    "a GitLab token": r"glpat-[\w-]{20,255}",
    "a Slack token": r"xox[abeprs]-\d[\w-]{10,255}",
    "a Slack webhook": r"hooks\.slack\.com/services/T\w{6,16}/B\w{6,16}/\w{20,64}",
    "a Stripe key": r"[sr]k_live_\w{16,255}",
    "a model provider's key": r"sk-(?:(?:proj|ant|svcacct|or)-[\w-]{32,255}|[A-Za-z0-9]{32,255})",
    "a Google key": r"AIza[\w-]{35}",
    "a Google client secret": r"GOCSPX-[\w-]{28}",
    "a SendGrid key": r"SG\.[\w-]{22}\.[\w-]{43}",
    "an npm token": r"npm_[A-Za-z0-9]{36}",
    "a PyPI token": r"pypi-AgE[\w-]{50,512}",
    "a Hugging Face token": r"hf_[A-Za-z]{34}\b",
    "a signed token": r"eyJ[\w-]{10,512}\.eyJ[\w-]{10,2048}\.[\w-]{20,1024}",
}
_MARKERS = {
    "an AWS access key": ("AKIA", "ASIA"),
    "a GitHub token": ("gh", "github_pat_"),
    "a Stripe key": ("k_live_",),
}
_COMPILED = [(kind, _MARKERS.get(kind, ("",)), re.compile(pattern)) for kind, pattern in _TOKENS.items()]
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----((?:[^-]++|-(?!----))*+)")
_KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/]{40}")
_URL_PASSWORD = re.compile(r"""://[^\s/:@'"]{0,64}:([^\s/@'"]{3,128})@([\w.\[-]{1,64})""")
_DATA_SOURCE = re.compile(r"""(?<=["`=])[\w.-]{1,64}:([^\s/@'"]{3,128})@tcp\(""")
_EXAMPLE_HOST = re.compile(r"(?i)example|^(?:host|hostname|server|domain|proxy)\b")


def find(text: str) -> Iterator[Match]:
    for kind, markers, pattern in _COMPILED:
        for match in pattern.finditer(text) if any(marker in text for marker in markers) else ():
            start, token = match.start(), match[0]
            if not text[start - 1 : start].isalnum() and not re.search(r"(?i)example|x{6}|0{8}", token):
                yield Match(start, match.end(), kind)
    for match in _PRIVATE_KEY.finditer(text):
        if _KEY_MATERIAL.search(match[1], 0, 400):
            yield Match(*match.span(1), "a private key")
    for match in _DATA_SOURCE.finditer(text) if "@tcp(" in text else ():
        if not is_placeholder(match[1]) and match[1] not in ("pass", "password"):
            yield Match(*match.span(1), "a password in a data source's name")
    for match in _URL_PASSWORD.finditer(text):
        if (
            not is_placeholder(match[1])
            and not match[0].startswith("://user:pass@")
            and not _EXAMPLE_HOST.search(match[2])
        ):
            yield Match(*match.span(1), "a password in an address")
