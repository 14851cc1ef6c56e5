"""An expression that is compiled only when used must not hide a slip until then."""

import pkgutil
import re
from importlib import import_module

import pytest

from assay import engine
from assay.engine.lazy import Regex


def within(value):
    if isinstance(value, Regex):
        yield value
    elif isinstance(value, dict | tuple | list):
        for held in value.values() if isinstance(value, dict) else value:
            yield from within(held)


def test_every_expression_of_the_engine_compiles():
    modules = (import_module(found.name) for found in pkgutil.walk_packages(engine.__path__, "assay.engine."))
    expressions = [one for module in modules for one in within(vars(module))]
    assert len(expressions) > 400
    assert all(one.compiled.pattern == one.pattern for one in expressions)


def test_nothing_is_compiled_before_it_is_used():
    broken = Regex("(")
    with pytest.raises(re.error):
        broken.search("")
    assert Regex("a", re.IGNORECASE).findall("aA") == ["a", "A"]
