"""Marks for the tests that need programs which may be missing."""

import shutil

import pytest

from assay.audit.proof.sandbox import Sandbox, Unverifiable
from tests.proof.applications import NODE_MODULES


def _why_no_sandbox():
    try:
        Sandbox()
    except Unverifiable as error:
        return str(error)
    return ""


_reason = _why_no_sandbox()
sandbox = pytest.mark.skipif(bool(_reason), reason=_reason)
node = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
express = pytest.mark.skipif(not NODE_MODULES.is_dir(), reason="Express is missing: npm install --prefix tests/proof")
