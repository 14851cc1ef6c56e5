import pytest

from assay import catalog
from assay.findings import SEVERITIES


@pytest.mark.parametrize("rule", catalog.ids())
def test_class_is_complete(rule):
    weakness = catalog.weakness(rule)
    assert weakness.id == rule
    assert set(weakness.criteria) == set(SEVERITIES)
    assert weakness.checklist
    assert weakness.summary.endswith(".")
    assert ". " not in weakness.summary
    assert "general" in weakness.fixes
    assert all(key.islower() for key in weakness.fixes)
    assert all(fix.count("`") % 2 == 0 and fix.isprintable() for fix in weakness.fixes.values())


@pytest.mark.parametrize(
    ("library", "language", "key"),
    [
        ("django", "python", "django"),
        ("Django REST framework", "python", "django"),
        ("sqlite3", "python", "python"),
        ("", "template", "general"),
    ],
)
def test_fix_is_the_most_specific(library, language, key):
    weakness = catalog.weakness("sql-injection")
    assert weakness.fix_for(library, language) == weakness.fixes[key]


@pytest.mark.parametrize("rule", ["sql", "../classes/xss", ""])
def test_unknown_class_is_named(rule):
    with pytest.raises(KeyError, match="the catalog has no class"):
        catalog.weakness(rule)
