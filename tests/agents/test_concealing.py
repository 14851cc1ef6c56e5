"""What may be a secret is starred before a model sees it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assay.engine.secrets import mask
from assay.engine.secrets.suspects import conceal

BEGIN, END = (f"-----{edge} RSA PRIVATE KEY-----" for edge in ("BEGIN", "END"))
LINES = ["MIIBOgIBAAJBAKj3", "4GkxFhD90vcNLYLI", "nFEX6Ppy1tPf9Cnz"]


@pytest.mark.parametrize(
    ("text", "secret", "path"),
    [
        ('token = "{}"', "hunter2xyz", ""),
        ('api_key: "{}"', "swordfish", ""),
        ('headers = {{"Authorization": "Bearer {}"}}', "abc12", ""),
        ('password = "{}"', "correct horse battery", ""),
        ("API_TOKEN={} ./run", "swordfish", ""),
        ("mail:\n  token: {}\n", "swordfish", "app.yml"),
        ("CREATE USER shop PASSWORD '{}';", "swordfish", "init.sql"),
        ("INSERT INTO users (id, password_hash) VALUES (1, 'a;b'), (2, '{}');", "swordfish", "seed.sql"),
        ("## the admin password --> {}  ", "2020_in@shop.org", "app.py"),
        ("run()  // password: {}", "hunter2", "app.js"),
        ("# password: {}", "swordfish", "app.py"),
        ("run()  // the admin password is {}", "Swordfish", "app.js"),
        ("<!-- db_pass = {} -->", "opensesame", "page.html"),
        ('INFO "GET /in?user=ann&password={} HTTP/1.1" 301', "Swordfish", "app.log"),
        ('add("Cookie", "csrftoken={}; theme=dark")', "7hQ2mZx9Lk4Tb8Wc", "app.js"),
        ('add("Cookie", "theme=dark; sessionid={}")', "7hQ2mZx9Lk4Tb8Wc", "app.js"),
        ("run(\"INSERT INTO users (name, password) VALUES \"\n  \"('ann', '{}')\")", "0a1b" * 8, "0002_users.py"),
        ('password_hash = "{}"', "0a1b" * 16, "app.py"),
        ('row = ("ann", "$2b$12${}")', "Ab1./" * 10, "app.py"),
        ("ann,pbkdf2_sha256$600000$salt${}=", "Ab1+" * 10, "users.csv"),
        ("ann pbkdf2:sha256:600000$salt${}", "0a1b" * 16, "users.txt"),
        ("$argon2id$v=19$m=65536,t=3,p=4$c2FsdA${}", "Ab1+" * 10, ""),
    ],
)
def test_a_plain_value_under_a_secrets_name_is_starred(text, secret, path):
    hidden = conceal(text.format(secret), path)
    assert not any(word in hidden for word in secret.split())


@pytest.mark.parametrize("joint", ["\n", "\\n", '\\n" +\n  "', "\n+"], ids=["lines", "escapes", "joined", "diff"])
def test_a_key_with_short_lines_is_starred(joint):
    hidden = conceal(joint.join([BEGIN, *LINES, END]))
    assert not any(line[1:6] in hidden for line in LINES)
    assert hidden.startswith(BEGIN) and hidden.endswith(END)


@pytest.mark.parametrize(
    "code",
    [
        f'pem = "{BEGIN}" + body + "{END}"',
        f'a = "{BEGIN}"\nos.system(request.args["some_command_to_run_right_now"])\nb = "{END}"',
        """run("WHERE password='"+typed+"'")""",
        """run("WHERE token='".$typed."'");""",
        "run(\"INSERT INTO users (name, password) VALUES ('%s', '%s')\" % row)",
        'key = "username"',
        'token = "csrf_token"',
        '{"password": "Enter it again"}',
        'token = "${TOKEN}"',
        'checksum = "' + "0a1b" * 8 + '"',
        'get("/in?password=" + typed + "&token=%s")',
        "a();token=req.query.name;ok&&password==typed",
        "# The password is checked, and the token: later",
        "// if a password is defined",
        "# password = user.password",
        '{"no_secret": "Only this host can see it, and yours is " + host}',
    ],
)
def test_code_that_a_model_must_read_is_left_alone(code):
    assert conceal(code, "app.py") == mask(code, "app.py") == code


PIECES = ["token", "=", '"', "'", " ", "\n", "swordfish", BEGIN, END, "".join(LINES)[:36], "password "]


@settings(derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join), st.sampled_from(["", "app.yml", "a.sql"]))
def test_every_character_keeps_its_place(text, path):
    assert all(new == old or (new == "*" and old != "\n") for old, new in zip(text, conceal(text, path), strict=True))
