"""What is most often harmless is left alone or listed as uncertain, and the flaw that it looks like is not."""

import pytest

from tests.labelled import analyse, check

FLAGS = """
    import os

    def flag(name, default):
        text = os.getenv(name, default).lower()
        if text in ("yes", "true"):
            return True
        return False
"""
CHAIN = """
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;

    class Security {{
        void configure(HttpSecurity http) throws Exception {{
            http.httpBasic();
            http.csrf().disable(); // {label}: CWE-352
            {more}
        }}
    }}
"""
ISSUER = """
    const jwt = require("jsonwebtoken");
    const issue = (id) => jwt.sign({{ id, issuedAt: Date.now() }}, process.env.KEY); // {label}: CWE-613
    function read(token) {{
      const claims = jwt.verify(token, process.env.KEY);
      if ({test}) throw new Error("refused");
      return claims;
    }}
"""
SERIALIZER = """
    from django.contrib.auth.models import User
    from rest_framework import serializers

    class Covered(serializers.CharField):
        def to_representation(self, value):
            return {shown}

    class MemberSerializer(serializers.ModelSerializer):
        password = Covered()

        class Meta:
            model = User
            fields = ("email", "password")  # {label}: CWE-200
"""
TEAMS = """
    const app = require("express")();
    app.get("/mine", requireLogin, async (req, res) => res.json(await Board.find({ owner: req.user.id })));
"""
TEAM = """
    app.get("/teams/:teamId/{0}", requireLogin, async (req, res) => {{
      res.json(await Board.find({{ team: req.params.teamId }})); // {1}: CWE-639
    }});
"""


def test_a_flag_that_a_helper_reads_is_judged_by_its_default():
    settings = """
    DEBUG = flag("SHOP_DEBUG", "yes")  # expect: CWE-489
    DEBUG = flag("SHOP_DEBUG", "NO")  # safe: CWE-489
    SESSION_COOKIE_SECURE = flag("SHOP_SECURE", default="false")  # expect: CWE-614
    CSRF_COOKIE_SECURE = flag("SHOP_SECURE", "true")  # safe: CWE-614
    REMEMBER_COOKIE_SECURE = flag("SHOP_SECURE", os.getenv("TLS"))  # safe: CWE-614
    """
    facts = check({"settings.py": FLAGS + settings})
    assert [flaw.line for flaw in facts.flaws if flaw.confidence < 0.4] == [13]


def test_a_form_that_only_asks_needs_no_token():
    forms = """
        <?php
        $a = ['csrf_protection' => false, 'method' => 'GET']; // safe: CWE-352
        $b = ['csrf_protection' => false, 'method' => 'POST']; // expect: CWE-352
        $c = ['csrf_protection' => false, 'data_class' => BookCriteria::class]; // safe: CWE-352
        $d = ['csrf_protection' => false, 'data_class' => Book::class]; // expect: CWE-352
    """
    check({"forms.php": forms})


@pytest.mark.parametrize(("more", "label"), [("", "safe"), ("http.formLogin();", "expect")])
def test_basic_authentication_alone_is_for_programs(more, label):
    check({"Security.java": CHAIN.format(more=more, label=label)})


@pytest.mark.parametrize(
    ("guard", "path", "label"),
    [("basicAuth", "/notes", "safe"), ("requireLogin", "/token/refresh", "safe"), ("requireLogin", "/notes", "expect")],
)
def test_routes_that_a_forged_request_does_little_with(guard, path, label):
    app = f"""
        const app = require("express")();
        app.use(require("express-session")({{ secret: process.env.SECRET }}));
        app.post("{path}", {guard}, async (req, res) => {{ // {label}: CWE-352
          await Note.update({{ text: req.body.text }}, {{ where: {{ owner: req.session.userId }} }});
        }});
    """
    check({"app.js": app})


def test_a_placeholder_that_is_refused_is_no_secret():
    settings = """
        import os

        SECRET_KEY = os.getenv("SECRET_KEY")
        if not SECRET_KEY or SECRET_KEY == "change-me":  # safe: CWE-798
            raise RuntimeError("choose a key")

        def enter(password):
            if password != "tulip-42":  # expect: CWE-798
                raise PermissionError

        def is_staff(password):
            if password == "orchid-77":  # expect: CWE-798
                log.warning("staff")
                return True
    """
    variables = "SECRET_KEY=change-me # safe: CWE-798\nJWT_SECRET=tulip-42 # expect: CWE-798\n"
    check({"settings.py": settings, "stack.env": variables})


def test_a_schema_names_its_secret_property():
    hooks = """
        SCHEMA = {"properties": {"hook": {"type": "string"}}, "secret": "hook"}  # safe: CWE-798
        CLIENT = {"properties": {"hook": {"type": "string"}}, "secret": "tulip"}  # expect: CWE-798
    """
    check({"hooks.py": hooks})


def test_a_signed_token_may_be_an_example():
    token = ".".join(("eyJhbGciOiJIUzI1NiJ9", "eyJzdWIiOiJyZWFkZXIifQ", "c2lnbmVkLWJ5LW5vYm9keS1hdC1hbGw"))
    shown = f'package a\n\ntype Reply struct {{\n\tValue string `example:"{token}"` // safe: CWE-798\n}}\n'
    check({"a/shown.go": shown, "a/kept.go": f'package a\n\nvar kept = "{token}" // expect: CWE-798\n'})


def test_secrets_for_trials():
    shared = 'package a\n\nimport "{}"\n\nconst adminPassword = "tulip-42" // {}: CWE-798\n'
    project = """
        [tool.pytest_env]
        DB_PASSWORD = "tulip-42" # safe: CWE-798
        [tool.shop]
        API_SECRET = "orchid-77" # expect: CWE-798
    """
    addresses = """
        QUEUE=amqp://guest:guest@127.0.0.1:5672 # safe: CWE-798
        OTHER=amqp://guest:guest@queue.shop.net:5672 # expect: CWE-798
    """
    files = {
        "apitests/shared.go": shared.format("testing", "safe"),
        "contests/shared.go": shared.format("fmt", "expect"),
        "pyproject.toml": project,
        ".env": addresses,
        ".ci/stack.yml": "DB_PASSWORD: tulip-42 # safe: CWE-798\n",
        "example.env": "DB_PASSWORD=tulip-42 # safe: CWE-798\n",
        "nsswitch.conf": "passwd: files # safe: CWE-798\n",
        "settings/ci.py": 'SECRET_KEY = "tulip-42"  # safe: CWE-798\n',
        "settings/dev.py": 'SECRET_KEY = "tulip-42"  # safe: CWE-798\n',
        "settings/local.py": 'SECRET_KEY = "tulip-42"  # expect: CWE-798\n',
    }
    check(files)


def test_a_reset_link_is_for_the_owner_or_an_administrator():
    app = """
        from flask import Flask, jsonify, render_template

        app = Flask(__name__)

        @app.post("/reset/mailed")
        def reset_by_mail():
            text = render_template("reset.html", **{"reset_link": make()})  # safe: CWE-200
            send_mail(text)
            return "sent"

        @app.post("/reset/shown")
        def reset_on_page():
            text = render_template("reset.html", **{"reset_link": make()})  # expect: CWE-200
            send_mail(text)
            return text

        @app.post("/reset/staff")
        @admin_required
        def reset_for_staff():
            return jsonify({"reset_link": make()})  # safe: CWE-200

        @app.post("/reset/anyone")
        def reset_for_anyone():
            return jsonify({"reset_link": make()})  # expect: CWE-200

        @app.get("/schema")
        def schema():
            return jsonify({"type": "object", "properties": {"password": describe()}})  # safe: CWE-200

        @app.get("/place")
        def place():
            return jsonify({"type": "Feature", "properties": {"password": describe()}})  # expect: CWE-200
    """
    check({"app.py": app})


@pytest.mark.parametrize(("shown", "label"), [('"*" * 8', "safe"), ("value.strip()", "expect")])
def test_a_field_may_write_stars_for_a_password(shown, label):
    check({"serializers.py": SERIALIZER.format(shown=shown, label=label)})


def test_hashes_that_identify_or_that_a_protocol_prescribes():
    hashes = """
        import hashlib

        class Book:
            def __str__(self):
                return hashlib.md5(self.data).hexdigest()  # safe: CWE-328

            def seal(self):
                return hashlib.md5(self.data).hexdigest()  # expect: CWE-328

            def digest(self):
                return hashlib.md5(self.authors + self.content).hexdigest()  # safe: CWE-328

        def ntlm_key(password):
            return hashlib.new("md4", password).digest()  # safe: CWE-916

        def stored_key(password):
            return hashlib.new("md4", password).digest()  # expect: CWE-916

        def stamp(user):
            return hashlib.sha256(user.password_hash).digest()  # safe: CWE-916
    """
    cipher = 'require("crypto").createCipheriv("des-ecb", key, ""); // {}: CWE-327\n'
    check({"a.py": hashes, "ntlm/reply.js": cipher.format("safe"), "vault/reply.js": cipher.format("expect")})


def test_a_token_may_only_mark_the_latest_request():
    script = """
        function reload(state) {
          const token = Math.random(); // safe: CWE-330
          state.latest = token;
          load().then((rows) => state.latest === token && show(rows));
        }
        function invite(state, given) {
          const token = Math.random(); // expect: CWE-330
          state.latest = token;
          return state.latest === given;
        }
    """
    check({"list.js": script})


@pytest.mark.parametrize(
    ("test", "label"), [("Date.now() - claims.issuedAt > 600000", "safe"), ("!claims.issuedAt", "expect")]
)
def test_a_token_may_be_refused_for_its_age(test, label):
    check({"tokens.js": ISSUER.format(test=test, label=label)})


@pytest.mark.parametrize(("path", "label"), [("vite/assets.js", "safe"), ("server/assets.js", "expect")])
def test_a_bundlers_server_is_not_deployed(path, label):
    hook = f'app.use((req, res, next) => res.setHeader("Access-Control-Allow-Origin", "*")); // {label}: CWE-942\n'
    check({path: 'const app = require("express")();\n' + hook})


@pytest.mark.parametrize(("pages", "label"), [("abcd", "safe"), ("ab", "expect")])
def test_what_many_routes_read_by_one_key_is_shared(pages, label):
    check({"app.js": TEAMS + "".join(TEAM.format(page, label) for page in pages)})


def test_a_record_within_a_loaded_one_or_a_name_that_is_free():
    routes = """
    app.get("/shelves/:shelf/notes/:id", requireLogin, loadShelf, async (req, res) => {
      res.json(await Note.findOne(req.shelf.id, req.params.id)); // safe: CWE-639
    });
    app.get("/notes/:id", requireLogin, async (req, res) => {
      res.json(await Note.findOne(req.query.shelf.id, req.params.id)); // expect: CWE-639
    });
    app.get("/users/check/:username", requireLogin, async (req, res) => {
      res.json(await User.exists({ username: req.params.username })); // safe: CWE-639
    });
    """
    check({"app.js": TEAMS + routes})


def test_made_up_data_needs_no_secure_generator():
    script = "import random\n\nsession = random.random()\n"
    assert [flaw.file for flaw in analyse({"dummy_data.py": script, "data.py": script}).flaws] == ["data.py"]


def test_a_shared_setting_that_production_replaces():
    base = """
        SECRET_KEY = "tulip-42"  # safe: CWE-798
        JWT_SECRET = "orchid-77"  # expect: CWE-798
        DB_PASSWORD = "daisy-19"  # expect: CWE-798
        DEBUG = True  # safe: CWE-489
    """
    production = """
        import os
        from .base import *

        DEBUG = False
        SECRET_KEY = os.environ["SECRET_KEY"]
        DB_PASSWORD = os.getenv("PGPASS", DB_PASSWORD)
        if "JWT" in os.environ:
            JWT_SECRET = os.environ["JWT"]
    """
    check({"settings/base.py": base, "settings/production.py": production})


def test_a_hash_that_only_picks_an_entry():
    script = """
        <?php
        function once($seen, $data) {
            $hash = md5($data); // safe: CWE-328
            if (!isset($seen[$hash])) $seen[$hash] = true;
        }
        function shown($seen, $data) {
            $hash = md5($data); // expect: CWE-328
            $seen[$hash] = true;
            return $hash;
        }
    """
    check({"a.php": script})


def test_a_route_is_no_name_of_a_secret():
    script = """
        <?php
        $table->addRoute('members/:id/password', 'AccountPages'); // safe: CWE-798
        $table->addValue('mail/password', 'AccountPages'); // expect: CWE-798
    """
    check({"a.php": script})


@pytest.mark.parametrize(("test", "label"), [("!this.rejectUnauthorized", "safe"), ("this.port", "expect")])
def test_certificate_checks_under_an_option_of_the_same_name(test, label):
    check({"a.js": f"if ({test}) mailer.tls = {{ rejectUnauthorized: false }}; // {label}: CWE-295\n"})
