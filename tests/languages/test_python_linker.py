from unicodedata import normalize

import pytest

from assay.engine.languages.python import LANGUAGE


def link(files):
    """The linker for a tree, and its modules by path."""
    modules = {path: LANGUAGE.lower(path, files[path].encode()) for path in sorted(files) if path.endswith(".py")}
    documents = {path: text for path, text in files.items() if path not in modules}
    return LANGUAGE.linker(list(modules.values()), documents), modules


def resolve(importer, statement, others):
    """The file or the library that the one import in `importer` names."""
    linker, modules = link((others if isinstance(others, dict) else dict.fromkeys(others, "")) | {importer: statement})
    found = linker.resolve(modules[importer], modules[importer].body[0].value.module)
    return found if isinstance(found, str) else found.modules[0].path if found.modules else f"{found.name}/"


@pytest.mark.parametrize(
    ("importer", "statement", "others", "expected"),
    [
        ("main.py", "from a.b import c", ["a/__init__.py", "a/b.py"], "a/b.py"),
        ("main.py", "from a import b", ["a/b.py"], "a/"),
        ("a/b/c.py", "from ..d import e", ["a/d.py"], "a/d.py"),
        ("a/b.py", "from . import c", ["a/__init__.py"], "a/__init__.py"),
        ("a.py", "from ...b import c", ["b.py"], "...b"),
        ("tools/run.py", "import a", ["src/a/__init__.py"], "src/a/__init__.py"),
        ("two/app.py", "import db", ["one/db.py", "two/db.py", "db.py"], "two/db.py"),
        ("one/app.py", "import shared", ["two/shared/__init__.py"], "two/shared/__init__.py"),
        ("app/run.py", "import db", ["app/__init__.py", "app/db.py"], "app/db.py"),
        ("views.py", "from shop.db import q", {"__init__.py": "", "db.py": "q = 1"}, "db.py"),
        ("views.py", "from shop.db import q", {"db.py": "q = 1"}, "db.py"),
        ("run.py", "from shop.db import q", {"src/__init__.py": "", "src/db.py": "q = 1"}, "src/db.py"),
        ("main.py", "import profile", ["profile.py"], "profile.py"),
    ],
)
def test_project_modules(importer, statement, others, expected):
    assert resolve(importer, statement, others) == expected


@pytest.mark.parametrize(
    ("importer", "name", "others"),
    [
        ("main.py", "ldap", ["helpers/ldap.py"]),
        ("helpers/ldap.py", "ldap", []),
        ("helpers/users.py", "ldap", {"helpers/ldap.py": "", "main.py": "import helpers.users as users"}),
        ("app/views.py", "email", ["app/__init__.py", "app/email.py"]),
        ("app/tasks.py", "celery", {"app/__init__.py": "from .celery import app", "app/celery.py": ""}),
        ("main.py", "redis", ["redis/seed.py"]),
        ("main.py", "yaml", ["app/__init__.py", "app/yaml/__init__.py"]),
        ("views.py", "django.urls", {"__init__.py": "", "urls.py": "", "models.py": "from django.db import models"}),
        ("app.py", "werkzeug.utils", {"utils.py": "other = 1"}),
        ("app.py", "werkzeug.utils", {"__init__.py": "", "utils.py": "other = 1"}),
        ("app.py", "werkzeug.utils", {"__init__.py": "", "utils.py": "from werkzeug.utils import thing"}),
        ("app.py", "werkzeug.utils", {"utils.py": "from werkzeug.utils import thing"}),
        ("app.py", "werkzeug.utils", {"utils.py": "from other import *"}),
    ],
)
def test_a_project_file_does_not_capture_a_library(importer, name, others):
    assert resolve(importer, f"from {name} import thing", others) == name


def test_children_are_the_units_that_imports_give():
    linker, modules = link({"main.py": "import a.b", "a/__init__.py": "", "a/b.py": ""})
    package = linker.resolve(modules["main.py"], "a")
    assert linker.child(package, "b") is linker.resolve(modules["main.py"], "a.b")
    assert linker.child(package, "c") is None


@pytest.mark.parametrize(
    ("manifests", "expected"),
    [
        ({}, False),
        ({"setup.py": "setup(name='a')"}, True),
        ({"setup.py": "create_tables()"}, False),
        ({"setup.cfg": "[metadata]\nname = a"}, True),
        ({"pyproject.toml": "[build-system]"}, True),
        ({"pyproject.toml": "[tool.ruff]"}, False),
        ({"pyproject.toml": "[tool.poetry]\npackage-mode = false"}, False),
    ],
)
def test_is_library(manifests, expected):
    linker, modules = link({"src/a/b.py": "", **manifests})
    assert linker.is_library(modules["src/a/b.py"]) is expected


def test_a_file_that_idly_imports_itself_is_still_the_projects():
    assert resolve("main.py", "import store", {"store.py": "import store\ndef find(): pass"}) == "store.py"


@pytest.mark.parametrize("written", ["NFC", "NFD"])
@pytest.mark.parametrize("named", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("statement", "target"),
    [
        ("import dätä", "café/dätä.py"),
        ("import dätä.öl as oil", "café/dätä/öl.py"),
        ("from dätä import find", "dätä.py"),
        ("from .dätä import find", "café/dätä.py"),
        ("from \uff44ata import find", "data.py"),
    ],
)
def test_imports_are_normalised_as_names_are(statement, target, written, named):
    target = normalize(named, target)
    assert resolve(normalize(named, "café/main.py"), normalize(written, statement), [target]) == target
