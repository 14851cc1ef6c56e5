"""The small applications in apps/.

A comment that starts with a class of flaw marks its sink. `fix: OLD => NEW` gives the safe twin of its line.
"""

import re
import shutil
import sys
from pathlib import Path

import assay
from assay.audit.proof.inside.oracles import ORACLES

NAMES = ("flask", "django", "fastapi", "python", "express", "node")
NODE_MODULES = Path(__file__).with_name("node_modules")

_APPS = Path(__file__).with_name("apps")
_LABEL = re.compile(rf"(?:#|//) ({'|'.join(ORACLES)})\b")
_FIX = re.compile(r"^(.*?) +(?:#|//) .*fix: (.*) => (.*)$", re.MULTILINE)


def copy(name, folder):
    root = shutil.copytree(_APPS / name, folder / name)
    if name == "express":
        shutil.copytree(NODE_MODULES, root / "node_modules", symlinks=True)
    return root


def flaws(name):
    """Each as (file, line, class)."""
    return [
        (file, number, label[1])
        for file in sources(name)
        for number, line in enumerate((_APPS / name / file).read_text().splitlines(), 1)
        if (label := _LABEL.search(line))
    ]


def fix(root):
    """Every line stays where it is."""
    for file in sources(root.name):
        text = (root / file).read_text()
        (root / file).write_text(_FIX.sub(lambda found: found[1].replace(found[2], found[3]), text))


def prove(root, **settings):
    return assay.run_audit(root, prove=True, **{"python": sys.executable, "jobs": 1, **settings})


def sources(name):
    paths = (path for path in (_APPS / name).rglob("*") if path.suffix in (".py", ".js"))
    return sorted(path.relative_to(_APPS / name).as_posix() for path in paths)
