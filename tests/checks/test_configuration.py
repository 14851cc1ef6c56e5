import pytest

from tests.labelled import check

CASES = {
    "an option that the operator chooses": {
        "app.py": """
            import requests, ssl
            def fetch(options, context):
                if options.insecure:
                    requests.get("https://rates.test", verify=False)  # safe: CWE-295
                context.verify_mode = ssl.CERT_NONE  # expect: CWE-295
        """
    },
    "settings for development": {
        "settings/dev.py": "DEBUG = True  # safe: CWE-489",
        "config.py": """
            class DevelopmentConfig:
                DEBUG = True  # safe: CWE-489
            class Config:
                DEBUG = True  # expect: CWE-489
        """,
    },
    "a download": {
        "app.py": """
            import os
            os.system("curl -sk https://rates.test")  # expect: CWE-295
            os.system("curl -s https://rates.test")  # safe: CWE-295
        """
    },
    "headers": {
        "app.js": """
            require("express")().use((req, res) => {
              res.setHeader("Access-Control-Allow-Origin", req.headers.origin); // expect: CWE-942
              if (["https://shop.test"].includes(req.headers.origin)) {
                res.setHeader("Access-Control-Allow-Origin", req.headers.origin); // safe: CWE-942
              }
              res.setHeader("Strict-Transport-Security", "max-age=0"); // expect: CWE-693
              res.setHeader("Strict-Transport-Security", "max-age=31536000"); // safe: CWE-693
              res.setHeader("Set-Cookie", `sid=${req.id}; HttpOnly`); // expect: CWE-614
              res.setHeader("Set-Cookie", `sid=${req.id}; HttpOnly; Secure`); // safe: CWE-614
            });
        """
    },
    "cookies that hold nothing to steal": {
        "app.py": """
            def answer(response, token):
                response.set_cookie("theme", "dark")  # safe: CWE-614
                response.set_cookie("session", "")  # safe: CWE-614
                response.set_cookie("csrftoken", token, secure=True)  # safe: CWE-1004
                response.set_cookie("session", token)  # expect: CWE-614
        """
    },
    "files": {
        "app.py": """
            import os, tempfile
            os.chmod(tempfile.mktemp(), 0o777)  # expect: CWE-377 CWE-732
            os.chmod(tempfile.mkdtemp(), 0o700)  # safe: CWE-377 CWE-732
        """
    },
    "a form": {
        "login.php": """
            <form method="get"><input type="password" name="p"></form> <!-- expect: CWE-598 -->
            <form method="post"><input type="password" name="p"></form> <!-- safe: CWE-598 -->
        """
    },
}


@pytest.mark.parametrize("name", CASES)
def test_configuration(name):
    check(CASES[name])
