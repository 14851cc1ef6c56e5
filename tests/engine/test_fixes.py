"""Flaws beside the fixes that real projects make for them, as `fixes/LANGUAGE.txt` writes them.

A line `== NAME` starts a section. The first section is named after the file to audit, and is the start of every case.
"""

import re
from pathlib import Path

import pytest

from tests import labelled


def cases():
    for path in sorted(Path(__file__).with_name("fixes").glob("*.txt")):
        file, head, *rest = re.split(r"(?m)^== (.+)\n", path.read_text())[1:]
        for name, body in zip(rest[::2], rest[1::2], strict=True):
            surface = "library" if name.startswith("a library that") else "auto"
            yield pytest.param({file: head + body}, surface, id=f"{path.stem}: {name}")


@pytest.mark.parametrize(("files", "surface"), list(cases()))
def test_the_flaw_is_found_and_its_fix_is_understood(files, surface):
    labelled.check(files, surface)
