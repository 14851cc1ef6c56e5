import pytest

from assay.engine.ambiguity import EXPONENTIAL, degree


@pytest.mark.parametrize(
    ("slow", "power", "linear"),
    [
        (r"^(\w+\s?)*$", EXPONENTIAL, r"^(\w+\s)*$"),
        (r"^(a+)+b", EXPONENTIAL, r"^(a+)+"),
        (r"^(a+)+$", EXPONENTIAL, r"^(a++)+$"),
        (r'^"(\\.|[^"])*"', EXPONENTIAL, r'^"(\\.|[^"\\])*"'),
        (r"^<!--(.|\s)*?-->", EXPONENTIAL, r"^<!--(.|\n)*?-->"),
        (r"^(\d{1,3})+$", EXPONENTIAL, r"^(\d{3})+$"),
        (r"^(?:\*|[^/])*/", EXPONENTIAL, r"^(?:\*(?!/)|[^*])*/"),
        (r"^\s*(.*?)\s*=", 3, r"^\s*(\w+)\s*="),
        (r"^\d*\.?\d+$", 2, r"^\d+(\.\d+)?$"),
        (r"\s+$", 2, r"^\s+"),
        (r" *, *", 2, r" {0,10}, *"),
        (r"\w+@", 2, r"\b\w+@"),
        (r"^:\s*(.*)!$", 2, r"^:\s*(.*)$"),
    ],
)
def test_a_slow_pattern_is_told_from_its_fix(slow, power, linear):
    assert degree(slow, from_start=False, to_end=False) == power
    assert degree(linear, from_start=False, to_end=False) == 1


def test_the_anchors_of_the_call_count():
    assert degree(r"(a+)+", from_start=True, to_end=True) == EXPONENTIAL
    assert degree(r"\s+$", from_start=True, to_end=False) == 1


def test_a_pattern_that_unfolds_without_end_is_given_up():
    assert degree("(" * 30 + "a" + "){16}" * 30 + "b*b*c", from_start=True, to_end=True) == 1


def test_copies_of_an_empty_group_cost_nothing():
    assert degree("(" * 12 + "){16}" * 12 + "(x+)+y", from_start=True, to_end=True) == EXPONENTIAL
