from docs import generate


def test_the_page_is_up_to_date():
    assert generate.PAGE.read_text(encoding="utf-8") == generate.page(), "run python docs/generate.py"
