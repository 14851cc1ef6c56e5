"""A run of like flaws is one."""

from msgspec.structs import replace

from assay.engine.checks import repeats
from tests.assisted.shop import check_at


def test_a_flaw_that_names_its_copies_still_gathers_its_neighbours():
    first, between, copy, far = (check_at("seed.py", line, "hardcoded-secret") for line in (9, 10, 11, 90))
    found = repeats.gathered([repeats.as_one([first, copy]), between, replace(far, message="Another.")])
    assert [(each.line, each.message) for each in found] == [
        (9, "Anyone may. Likewise on lines 10, 11."),
        (90, "Another."),
    ]
