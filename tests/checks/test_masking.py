import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assay.engine.secrets import mask


@pytest.mark.parametrize(
    ("text", "path"),
    [
        ('password = "qu1nce"', ""),
        ('password: str = "qu1nce"', ""),
        ("app.config['SECRET_KEY'] = 'qu1nce'", ""),
        ('os.getenv("DB_PASSWORD", "qu1nce")', ""),
        ("process.env.JWT_SECRET || 'qu1nce'", ""),
        ("if ($_POST['password'] === 'qu1nce')", ""),
        ("source.setPassword('qu1nce')", ""),
        ("export DB_PASSWORD=qu1nce", ""),
        ("INSERT INTO users VALUES (1, md5('qu1nce'))", ""),
        ("<password>qu1nce</password>", ""),
        ("mysql://shop:qu1nce@db/shop", ""),
        ("db:\n  password: qu1nce\n", "app.yml"),
        ("spring.datasource.password = qu1nce\r\n", "app.properties"),
    ],
)
def test_only_the_secret_is_starred(text, path):
    assert mask(text, path) == text.replace("qu1nce", "******")


@pytest.mark.parametrize(
    "code",
    [
        "need = ['password', 'email']",
        "password = request.form['password']",
        "password = typed",
        '"WHERE password = \'" + typed + "\'"',
    ],
)
def test_code_about_secrets_is_left_alone(code):
    assert mask(code) == code


PIECES = ["password", "=", ":", '"', "'", " ", "\n", "qu1nce", "é", "://", "@", "<", ">", "</"]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), st.sampled_from(["", "app.yml"]))
def test_every_character_keeps_its_place(text, path):
    assert all(new == old or (new == "*" and old != "\n") for old, new in zip(text, mask(text, path), strict=True))
