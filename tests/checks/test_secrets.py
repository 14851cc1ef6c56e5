import msgspec
import pytest

from tests.labelled import check

# Put together here, so that this file does not look like a leak.
GITHUB = "ghp" + "_" + "Zq8Lm2Xv" * 5
MATERIAL = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC" * 2
PRIVATE_KEY = "-----BEGIN " + f"PRIVATE KEY-----  # expect: CWE-798\n{MATERIAL}\n-----END PRIVATE KEY-----\n"

CASES = {
    "names": {
        "app.py": """
            import os
            DB_PASSWORD = "qu1nce-jam"  # expect: CWE-798
            SIGNING_KEY = os.environ.get("SIGNING_KEY", "qu1nce-pie")  # expect: CWE-798
            API_KEY = "qu1nce7jam8on9toast"  # expect: CWE-798
            MAIL_PASSWORD = os.environ["MAIL_PASSWORD"]  # safe: CWE-798
            SMTP_PASSWORD = "mail.smtp.password"  # safe: CWE-798
            PASSWORD_FIELD = "pwd1"  # safe: CWE-798
            RESET_PASSWORD = "auth_reset"  # safe: CWE-798
            TOKEN = "identifier"  # safe: CWE-798
            LABELS = {"password": "Your password"}  # safe: CWE-798
            TEMPLATE = {"password": "${PASSWORD}"}  # safe: CWE-798
        """
    },
    "fallback": {"app.js": 'const jwtSecret = process.env.JWT_SECRET || "qu1nce-jam"; // expect: CWE-798'},
    "form": {"app.go": f'package app\nvar x = "{GITHUB}" // expect: CWE-798', "server.key": PRIVATE_KEY},
    "address": {
        "app.py": """
            URL = "postgres://shop:qu1nce-jam@db/shop"  # expect: CWE-798
            OTHER = f"postgres://shop:{secret}@db/shop"  # safe: CWE-798
        """
    },
    "use": {
        "app.py": """
            import jwt
            KEY = "qu1nce-jam"  # expect: CWE-798
            def read(token):
                jwt.decode(token, KEY)  # safe: CWE-798
                jwt.decode(token, "qu1nce-tart")  # expect: CWE-798
        """
    },
    "comparison": {
        "login.php": """
            <?php
            if ($_POST['password'] === 'qu1nce-jam') { enter(); } // expect: CWE-798
            if ($_POST['action'] === 'password') { change(); } // safe: CWE-798
        """
    },
    "accounts": {
        "seed.py": """
            def add(name, password): ...
            add("ann", "qu1nce-jam")  # expect: CWE-798
            users = [("admin", "qu1nce-tart")]  # expect: CWE-798
        """,
        "fill.py": """
            def fill(db):
                db.execute("INSERT INTO users (name, password) VALUES ('bo', 'qu1nce-pie')")  # expect: CWE-798
                db.execute("INSERT INTO users (name, password) VALUES (?, ?)")  # safe: CWE-798
        """,
        "bind.py": """
            import sqlite3
            db = sqlite3.connect("shop")
            db.execute("INSERT INTO users (name, password) VALUES (?, ?)", ("bo", "qu1nce-pie"))  # expect: CWE-798
        """,
    },
    "configuration": {
        ".env": "JWT_SECRET=qu1nce-jam  # expect: CWE-798\nDB_PASSWORD=  # safe: CWE-798",
        ".env.example": "JWT_SECRET=qu1nce-jam  # safe: CWE-798",
        "app.yml": """
            db:
              password: qu1nce-jam  # expect: CWE-798
              root_password: ${ROOT_PASSWORD}  # safe: CWE-798
            env:
              - name: SMTP_PASSWORD
                value: qu1nce-tart  # expect: CWE-798
        """,
        "app.json": '{"db": {"password": "qu1nce-jam"}}  // expect: CWE-798',
        "beans.xml": '<beans>\n<property name="password" value="qu1nce-jam"/> <!-- expect: CWE-798 -->\n</beans>',
        "Dockerfile": "ENV DB_PASSWORD qu1nce-jam  # expect: CWE-798",
    },
}


@pytest.mark.parametrize("name", CASES)
def test_a_secret_is_reported_and_never_shown(name):
    shown = msgspec.json.encode(check(CASES[name])).decode()
    assert [secret for secret in ("qu1nce", GITHUB, MATERIAL) if secret in shown] == []


def test_the_rows_of_a_table_are_one_flaw_that_lists_them():
    source = """
        people = [
            {"password": "qu1nce-jam"},  # expect: CWE-798
            {"password": "qu1nce-pie"},
        ]
    """
    (flaw,) = check({"app.py": source}).flaws
    assert flaw.message.endswith("Likewise on line 3.")
