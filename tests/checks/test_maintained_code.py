"""Habits of maintained applications that look like flaws, each beside the flaw that it looks like."""

import pytest

from tests.labelled import analyse, check, findings

EXPRESS = """
    const app = require("express")();
    app.post("/register", (req, res) => res.end());
    app.get("/me", requireLogin, (req, res) => res.end());
"""
LOGIN = """
    app.post("{path}", (req, res) => res.json(bcrypt.compare(req.body.password, stored)));
    app.get("/admin/home", requireLogin, (req, res) => res.render("home")); // {label}: CWE-862
    app.get("/admin/users", requireLogin, async (req, res) => res.json(await User.findAll())); // expect: CWE-862
"""
FORM = """
    const app = require("express")();
    app.use(require("express-session")({{ secret: process.env.SECRET }}));
    app.post("/profile", requireLogin, async (req, res) => {{ // {label}: CWE-352
      {call}(req);
      await User.update({{ name: req.body.name }}, {{ where: {{ id: req.session.userId }} }});
    }});
"""
MODEL = """
    from flask import Flask, Response
    from flask_sqlalchemy import SQLAlchemy

    app, db = Flask(__name__), SQLAlchemy()

    class User(db.Model):
        password = db.Column(db.String)

        def __repr__(self):
            return f"{{self.{shown}}}"

    @app.get("/first")
    def first():
        return Response(str(User.query.first()))  # {label}: CWE-200
"""

RECORDS = """
    from flask import Flask
    from flask_login import current_user, login_required
    from shop.models import Book, Shelf, db

    app = Flask(__name__)

    @app.get("/mine")
    @login_required
    def mine():
        return db.session.query(Shelf).filter(Shelf.user_id == current_user.id).all()

    @app.get("/one/<int:id>")
    @login_required
    def {name}(id):
        return db.session.query(Shelf).filter({condition}, Shelf.id == id).first()  # {label}: CWE-639
"""
EXEMPT = """
    from flask import Flask
    from flask_login import current_user, login_required
    from flask_wtf import CSRFProtect
    from shop.models import Shelf

    app = Flask(__name__)
    csrf = CSRFProtect(app)

    @app.post("/sync/<{variable}>/delete")
    @csrf.exempt  # {label}: CWE-352
    @login_required
    def clear({variable}):
        Shelf.query.filter_by(owner=current_user).delete()
"""
MAPPED = """
    import org.springframework.messaging.handler.annotation.MessageMapping;
    import org.springframework.web.bind.annotation.*;

    @RestController
    class Queue {{
      @{mapping}("/remove")
      void remove(javax.servlet.http.HttpSession session) {{ // {label}: CWE-352
        repository.deleteById(session.getAttribute("user"));
      }}
    }}
"""
ROLE = """
    from flask import Flask, request
    from shop.models import User, db

    app = Flask(__name__)

    class Defaults:
        role = "reader"

    defaults = Defaults()

    @app.post("/admin/settings")
    def configure():
        defaults.role = request.form["role"]

    @app.post("/register")
    def register():
        db.session.add(User(name=request.form["name"], role={role}))  # {label}: CWE-915
        db.session.commit()
"""
TRUSTING = """
    import requests

    def fetch_unchecked(url):
        return requests.get(url, verify=False)  # {label}: CWE-295

    def fetch(url, options):
        if {test}:
            return fetch_unchecked(url)
"""
KEY = """
    const app = require("express")();
    app.post("/", (req, res) => res.json({{ secretKey: make() }})); // {label}: CWE-200
"""
PATTERN = "const valid = (text) => /^(\\w+\\.?)+$/.test(text); // {label}: CWE-1333\nvalid(document.title);"

CASES = {
    "stacks that only show or test the product": {
        "documentation/stack.yml": "DB_PASSWORD: qu1nce  # safe: CWE-798",
        "scripts/test-environments/stack.yml": "DB_PASSWORD: qu1nce  # safe: CWE-798",
        "environments/stack.yml": "DB_PASSWORD: qu1nce  # expect: CWE-798",
    },
    "a developer's own tasks and profile": {
        "Taskfile.yml": "DB_PASSWORD: shop  # safe: CWE-798\nAPI_TOKEN: a8f3k2m9x7q1z5w4  # expect: CWE-798",
        "application-local.yml": "password: shop  # safe: CWE-798",
        "application-prod.yml": "password: shop  # expect: CWE-798",
    },
    "a blank to fill in": {
        ".env.docker": "DB_PASSWORD=ChangeThisToAGoodOne!  # safe: CWE-798\nMQ_PASSWORD=changeme  # expect: CWE-798",
        "settings.py": 'DB_PASSWORD = "ChangeThisToAGoodOne!"  # expect: CWE-798',
    },
    "a column's default": {
        "models.py": """
            from django.db.models import CharField, Model

            class Account(Model):
                password = CharField("password", default="qu1nce-jam")  # expect: CWE-798
                mail_password = CharField("Qu1nce", default="")  # safe: CWE-798
        """
    },
    "a rule for a field": {
        "a.php": "<?php $rules = ['db_password' => 'nullable']; // safe: CWE-798",
        "b.php": "<?php $values = ['db_password' => 'quince']; // expect: CWE-798",
    },
    "the parts of an address by name": {
        "a.py": 'HINT = "sms://AccountId:AuthToken@Sender"  # safe: CWE-798',
        "b.py": 'URL = "sms://shop:QuinceJam@gateway"  # expect: CWE-798',
        "c.py": 'URL = "sms://shop:QuinceToken@gateway"  # expect: CWE-798',
    },
    "a secret beside a lookalike's name": {
        "regions.json": '{\n"MU-PW": "Plaines Wilhems",\n"db_pw": "qu1nce" # expect: CWE-798\n}',
        "pod.yml": "- name: DB_PASSWORD\n  value: qu1nce  # expect: CWE-798",
    },
    "a container's own probe": {
        "healthcheck.js": 'process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"; // safe: CWE-295',
        "client.js": 'process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0"; // expect: CWE-295',
    },
    "a function that an option calls": {"a.py": TRUSTING.format(test="options.insecure", label="safe")},
    "a function that any address calls": {"a.py": TRUSTING.format(test="url", label="expect")},
    "a stylesheet's version": {
        "a.py": """
            import hashlib

            def save(row):
                row.css_hash = hashlib.md5(row.css).hexdigest()  # safe: CWE-328

            def seal(row):
                row.seal = hashlib.md5(row.terms).hexdigest()  # expect: CWE-328
        """
    },
    "a pattern in a form": {"Form.tsx": PATTERN.format(label="safe"), "rules.ts": PATTERN.format(label="expect")},
    "a key that is being issued": {"api/tokens.js": KEY.format(label="safe"), "api/me.js": KEY.format(label="expect")},
    "a public record": {"a.py": RECORDS.format(name="show", condition="Shelf.is_public == 1", label="safe")},
    "a record that everyone shares": {"a.py": RECORDS.format(name="category", condition="Shelf.size", label="safe")},
    "another user's record": {"a.py": RECORDS.format(name="show", condition="Shelf.size", label="expect")},
    "an address with a credential": {"a.py": EXEMPT.format(variable="auth_token", label="safe")},
    "an address that anyone can write": {"a.py": EXEMPT.format(variable="device", label="expect")},
    "a message on a socket": {"Queue.java": MAPPED.format(mapping="MessageMapping", label="safe")},
    "a request that a link makes": {"Queue.java": MAPPED.format(mapping="RequestMapping", label="expect")},
    "the role that settings give": {"a.py": ROLE.format(role="defaults.role", label="safe")},
    "the role that is asked for": {"a.py": ROLE.format(role='request.form["role"]', label="expect")},
    "texts under a password's name": {
        "routes.php": r"""
            <?php
            $app->get('/password', '\Shop\Admin\PasswordController:index'); // safe: CWE-798
            $logged['password'] = '**masked**'; // safe: CWE-798
            $imported['password'] = 'LDAP'; // safe: CWE-798
            $account['password'] = '**qu1nce**'; // expect: CWE-798
        """
    },
    "an example after the code": {
        "a.py": 'CACHE = "redis://cache"  # or "redis://:qu1nce-jam@cache"  # safe: CWE-798',
        "b.py": 'CACHE = {"a # b": "redis://:qu1nce-jam@cache"}  # expect: CWE-798',
    },
    "a check that only takes time": {
        "login.py": """
            def verify(password, hashed): ...
            def verify_fake_password():
                verify("qu1nce-jam", DECOY)  # safe: CWE-798
            def verify_support():
                verify("me6lar-jam", STORED)  # expect: CWE-798
        """
    },
    "a developer's own services": {
        "compose.dev.yml": "DB_PASSWORD: shop  # safe: CWE-798\nAPI_TOKEN: a8f3k2m9x7q1z5w4  # expect: CWE-798",
        "compose.yml": "DB_PASSWORD: shop  # expect: CWE-798",
    },
    "a pattern for a header": {
        "app.py": """
            PATTERNS = {"Strict-Transport-Security": "(?i)max-age=0"}  # safe: CWE-693
            HEADERS = {"Strict-Transport-Security": "preload; max-age=0"}  # expect: CWE-693
        """
    },
    "an option picks the value": {
        "app.js": """
            const https = require("https");
            new https.Agent({ rejectUnauthorized: process.env.INSECURE ? false : true }); // safe: CWE-295
            new https.Agent({ rejectUnauthorized: false }); // expect: CWE-295
        """
    },
    "a password that is blanked": {
        "app.js": """
            const app = require("express")();
            const load = () => ({ name: read("name"), password: read("password") });
            app.get("/a", (req, res) => {
              const all = [load(), load()];
              for (const one of all) one.password = "*".repeat(8);
              res.json(all); // safe: CWE-200
            });
            app.get("/b", (req, res) => {
              const all = [load(), load()];
              for (const one of all) one.password = decrypt(one.password);
              res.json(all); // expect: CWE-200
            });
        """
    },
    "a record's text without its password": {"app.py": MODEL.format(shown="name", label="safe")},
    "a record's text with its password": {"app.py": MODEL.format(shown="password", label="expect")},
    "chance that is no part of the secret": {
        "users.py": """
            import os, random

            def generate_password():
                length = random.randint(24, 64)  # safe: CWE-330
                return os.urandom(length).hex()

            def create_row():
                row = Row()
                picture = random.choice(PICTURES)  # safe: CWE-330
                copy(picture, row.folder)
                return row

            def create_text():
                index = random.randrange(26)  # expect: CWE-330
                letter = LETTERS[index]
                text = f"t{letter}"
                return text

            def generate_reset_token():
                save(create_row())
                save(create_text())
        """
    },
    "a hash that becomes a version": {
        "app.py": """
            import hashlib

            def start(site, now):
                digest = hashlib.md5(now)  # safe: CWE-328
                site.asset_version = digest.hexdigest()

            def begin(site, now):
                digest = hashlib.md5(now)  # expect: CWE-328
                site.seal = digest.hexdigest()
        """
    },
    "everyone logs in under the name": {"app.js": EXPRESS + LOGIN.format(path="/admin/login", label="safe")},
    "users log in elsewhere": {"app.js": EXPRESS + LOGIN.format(path="/login", label="expect")},
    "middleware that is named for its page": {
        "app.js": EXPRESS
        + """
    const drop = async (req, res) => res.json(await Job.destroy());
    const wipe = async (req, res) => res.json(await Job.destroy());
    app.delete("/jobs", admin, drop); // safe: CWE-306
    app.delete("/queue", page("admin/queue"), validators.dropAdmin, wipe); // expect: CWE-306
"""
    },
    "the form for the first account": {
        "app.js": EXPRESS
        + """
    app.get("/create-admin", async (req, res) => res.render("form", await User.count())); // safe: CWE-306
    app.get("/list-admin", async (req, res) => res.render("list", await User.count())); // expect: CWE-306
"""
    },
    "a record that is vetted first": {
        "app.js": EXPRESS
        + """
    app.put("/notes/:id", requireLogin, (req, res) => {
      const id = Number(req.params.id), note = cache.load(id);
      if (!mayWrite(note, req.user)) return res.end();
      Note.updateOne(id, { id: req.params.id }); // safe: CWE-639
    });
    app.put("/orders/:id", requireLogin, (req, res) => {
      const id = Number(req.params.id), order = cache.load(id);
      if (!isOpen(order)) return res.end();
      Order.updateOne(id, { id: req.params.id }); // expect: CWE-639
    });
"""
    },
    "a password change behind a second login": {
        "app.js": EXPRESS
        + """
    const save = (req, res) => User.update({ password: hash(req.body.password) });
    const keep = (req, res) => User.update({ password: hash(req.body.password) });
    app.post("/change-password", requireLogin, requireElevated, save); // safe: CWE-620
    app.post("/update-password", requireLogin, keep); // expect: CWE-620
"""
    },
    "a form's token that the handler checks": {"app.js": FORM.format(call="checkToken", label="safe")},
    "a form's token that nothing checks": {"app.js": FORM.format(call="checkName", label="expect")},
    "a preview": {
        "app.js": EXPRESS
        + """
    app.get("/inbox", requireLogin, (req, res) => res.end());
    app.get("/drafts", requireLogin, (req, res) => res.end());
    app.post("/preview", (req, res) => res.json(format(req.body.text))); // safe: CWE-306
    app.post("/publish", (req, res) => res.json(format(req.body.text))); // expect: CWE-306
"""
    },
    "a second factor's settings": {
        "app.js": EXPRESS
        + """
    app.post("/settings/otp/check", requireLogin, (req, res) => res.json(req.body.otp)); // safe: CWE-307
    app.post("/otp/check", (req, res) => res.json(req.body.otp)); // expect: CWE-307
"""
    },
    "records for anyone to see": {
        "app.js": EXPRESS
        + """
    app.get("/avatar/:id", async (req, res) => res.json(await User.findOne({ id: req.params.id }))); // safe: CWE-639
    app.get("/n/:id", (req, res) => res.json(Note.findOne({ id: req.params.id, isPublic: true }))); // safe: CWE-639
    app.get("/o/:id", (req, res) => res.json(Note.findOne({ id: req.params.id }))); // expect: CWE-639
"""
    },
    "a helper that the user's data also passes": {
        "app.js": EXPRESS
        + """
    const key = (name) => `d:${name}`;
    const find = (name) => { const cached = cache.get(key(name)); return cached; };
    app.get("/mine", requireLogin, (req, res) => res.json(find(req.user.site)));
    app.use((req, res, next) => {
      const site = find(req.headers.host);
      if (site) return res.redirect(site.home);
      next();
    });
    app.delete("/jobs", requireLogin, async (req, res) => res.json(await Job.destroy())); // safe: CWE-306
    app.delete("/queue", async (req, res) => res.json(await Job.destroy())); // expect: CWE-306
"""
    },
    "a parser of documents from anywhere": {
        "Loader.java": """
            import javax.xml.parsers.DocumentBuilderFactory;

            class Loader {
              Object open(java.io.File file) {
                return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file); // expect: CWE-611
              }
              Object fixed() {
                return DocumentBuilderFactory.newInstance().newDocumentBuilder().parse("shop.xml"); // safe: CWE-611
              }
              Object hardened(java.io.File file) {
                DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
                factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
                return factory.newDocumentBuilder().parse(file); // safe: CWE-611
              }
            }
        """
    },
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_flawed_twin_is_reported(name):
    check(CASES[name])


def told(files, rule):
    return [(one.line, one.message) for one in findings(analyse(files)) if one.rule == rule]


def test_a_search_for_a_password_is_not_said_to_store_it():
    code = """
        import sqlite3
        from flask import request

        def log_in():
            sqlite3.connect("db").execute("SELECT id FROM users WHERE password = ?", [request.form["password"]])
    """
    [(line, message)] = told({"app.py": code}, "plaintext-password")
    assert line == 5
    assert "is looked up" in message


def test_a_table_of_weak_schemes_is_one_finding():
    code = """
        import org.springframework.security.crypto.password.*;

        class Schemes {
          Object[] all = {
            new Md4PasswordEncoder(),
            new StandardPasswordEncoder(),
          };
        }
    """
    [(line, message)] = told({"Schemes.java": code}, "weak-password-hash")
    assert line == 5
    assert message.endswith("Likewise on line 6.")


TEAMS = """
    from functools import wraps
    from flask import Flask, abort, g, session
    from flask_sqlalchemy import SQLAlchemy

    app, db = Flask(__name__), SQLAlchemy()

    class Team(db.Model): ...
    class Invoice(db.Model): ...

    @app.url_value_preprocessor
    def admit(endpoint, values):
        team = Team.query.get(values.pop("team_id"))
        if team.id not in session["user_teams"]:
            abort(403)
        g.team = team
        g.db = db.connect()

    def for_members(view):
        @wraps(view)
        def guarded(**given):
            club = Team.query.get(given.pop("club_id"))
            if club.id not in session["user_teams"]:
                abort(403)
            return view(club=club, **given)
        return guarded

    @app.post("/<team_id>/<club_id>/invoices/<invoice_id>/delete")
    @for_members
    def remove(club, invoice_id):
        Invoice.query.filter_by(id=invoice_id{scope}).delete()  # {label}: CWE-639
"""


@pytest.mark.parametrize(
    ("scope", "label"),
    [(", team=g.team", "safe"), (", team_id=club.id", "safe"), (", bind=g.db", "expect"), ("", "expect")],
)
def test_a_record_within_one_that_a_guard_admitted_the_user_to(scope, label):
    check({"app.py": TEAMS.format(scope=scope, label=label)})


@pytest.mark.parametrize(("hook", "label"), [("url_value_preprocessor", "safe"), ("url_defaults", "expect")])
def test_a_preprocessor_of_the_path_can_authenticate(hook, label):
    source = f"""
        from flask import Blueprint, Flask, abort, session
        from flask_login import login_required
        from shop.models import Invoice

        app, teams = Flask(__name__), Blueprint("teams", __name__)
        app.register_blueprint(teams)

        @app.get("/me")
        @login_required
        def me(): ...

        @teams.{hook}
        def admit(endpoint, values):
            if "user_id" not in session:
                abort(401)

        @teams.post("/invoices/clear")
        def clear():  # {label}: CWE-306
            Invoice.query.delete()
    """
    check({"app.py": source})


@pytest.mark.parametrize(("test", "label"), [("check_password_hash(HASH, given)", "safe"), ("given", "expect")])
def test_the_login_of_an_administrator_without_a_name(test, label):
    source = f"""
        from flask import Flask, request, session
        from flask_login import login_required

        app = Flask(__name__)

        @app.get("/me")
        @login_required
        def me(): ...

        @app.post("/admin")
        def admin():  # {label}: CWE-306
            given = request.form["secret"]
            return "yes" if {test} else "no"
    """
    check({"app.py": source})


@pytest.mark.parametrize(
    ("kind", "label"),
    [
        ("UserNotFoundException", "safe"),
        ("ValidationException | BusinessException", "safe"),
        ("ValidationException | SQLException", "expect"),
        ("FileNotFoundException", "expect"),
    ],
)
def test_an_error_whose_message_is_meant_for_the_user(kind, label):
    java = f"""
        class Page extends javax.servlet.http.HttpServlet {{
            void doGet(javax.servlet.http.HttpServletRequest in, javax.servlet.http.HttpServletResponse out) {{
                try {{ save(); }} catch ({kind} error) {{
                    out.getWriter().print(error.getMessage()); // {label}: CWE-209
                }}
            }}
        }}
    """
    php = f"""
        <?php
        try {{ save($_GET['id']); }} catch ({kind} $error) {{
            echo $error->getMessage(); // {label}: CWE-209
        }}
    """
    check({"Page.java": java, "page.php": php})


@pytest.mark.parametrize(("age", "label"), [("-1", "safe"), ("3600", "expect")])
def test_a_cookie_that_is_being_removed_needs_no_flags(age, label):
    line = f'app.get("/", (req, res) => res.cookie("session", "gone", {{ maxAge: {age} }})); // {label}: CWE-614'
    check({"app.js": f'const app = require("express")();\n{line}'})


@pytest.mark.parametrize(("name", "count"), [(".test.env", 0), ("ci.env", 0), (".prod.env", 1)])
def test_the_variables_of_a_test_run_are_no_secrets(name, count):
    assert len(findings(analyse({name: "JWT_SECRET=hsjl8W2kq9ZxV41mPd7\n"}))) == count


@pytest.mark.parametrize(
    ("path", "name", "label"),
    [("/", "auth_user", "safe"), ("/<auth_user>", "auth_user", "expect"), ("/", "body", "expect")],
)
def test_the_user_that_a_decorator_gives_is_no_input(path, name, label):
    source = f"""
        import os
        from flask import Flask
        from shop.oauth import guarded

        app = Flask(__name__)

        @app.post("{path}")
        @guarded("write")
        def clear({name}):
            os.system("rm " + {name}.folder)  # {label}: CWE-78
    """
    check({"app.py": source})


def test_https_only_is_about_cookies_where_a_middleware_is_given_it():
    source = """
        import os
        from starlette.applications import Starlette
        from starlette.middleware.sessions import SessionMiddleware

        redirects = os.getenv("HTTPS_ONLY", False)  # safe: CWE-614
        Starlette().add_middleware(SessionMiddleware, https_only=False)  # expect: CWE-614
    """
    check({"app.py": source})


def test_addresses_and_formatted_numbers_in_php():
    source = """
        <?php
        file_get_contents("https://rates.example/latest?key=" . $_GET['key']); // safe: CWE-22
        file_get_contents("rates/" . $_GET['key']); // expect: CWE-22
        $money = new NumberFormatter($_GET['locale'], NumberFormatter::CURRENCY);
        echo $money->format(3); // safe: CWE-79
        echo $money->getLocale(); // expect: CWE-79
    """
    check({"rates.php": source})


@pytest.mark.parametrize(("owner", "label"), [("$userId", "safe"), ("$_POST['user_id']", "expect"), ("$day", "expect")])
def test_a_statement_that_is_bound_to_the_user_from_another_file(owner, label):
    source = f"""
        <?php
        if (!isset($_SESSION['user'])) {{ die('no'); }}
        $db = new SQLite3('shop');
        $statement = $db->prepare('DELETE FROM payments WHERE id = :id AND other = :other'); // {label}: CWE-639
        $statement->bindValue(':id', $_POST['paymentId']);
        $statement->bindValue(':other', {owner});
        $statement->execute();
    """
    check({"payments.php": source})


@pytest.mark.parametrize(("other", "label"), [("wanted", "safe"), ('"guest"', "expect")])
def test_a_helper_that_compares_the_id_that_it_reads_with_the_user(other, label):
    source = f"""
        const app = require("express")();
        function chosen(req) {{
          const wanted = req.params.userId;
          if (req.user.id !== {other}) throw new Error("no");
          return wanted;
        }}
        app.get("/users/:userId/orders", requireLogin, async (req, res) => {{
          const id = chosen(req);
          res.json(await Order.findAll({{ where: {{ owner: id }} }})); // {label}: CWE-639
        }});
    """
    check({"app.js": source})


def test_a_login_that_calls_its_library_lacks_one_limit():
    source = """
        const app = require("express")(), passport = require("passport");
        app.post("/login", (req, res, next) => { // expect: CWE-307
          passport.authenticate("local", (error, user) => res.end())(req, res, next); // safe: CWE-307
        });
    """
    check({"app.js": source})


def test_many_paths_that_one_helper_prefixes_keep_their_ends():
    paths = [f"/page{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"]
    routes = "".join(f'app.get(under("{path}"), (req, res) => res.end());\n' for path in paths)
    source = f'const app = require("express")();\nconst under = (end) => process.env.BASE + "/v1" + end;\n{routes}'
    assert sorted(one.route.rpartition("/v1")[2] for one in analyse({"app.js": source}).entry_points) == paths


def test_rules_patterns_and_countries_under_the_names_of_secrets():
    source = """
        <?php
        $casts = ['password' => 'hashed']; // safe: CWE-798
        $matchSecret = '/APP_SECRET=(.*)/'; // safe: CWE-798
        $countries = ['PT' => 'Portugal', 'PW' => 'Palau']; // safe: CWE-798
        $login = ['ID' => 'shop', 'PW' => 'Palau']; // expect: CWE-798
    """
    check({"tables.php": source})


def test_a_user_that_the_query_names_is_input():
    source = """
        import os
        from fastapi import FastAPI
        from shop.limits import limited

        app = FastAPI()

        @app.post("/")
        @limited("5/minute")
        def clear(current_user: str):
            os.system("rm " + current_user)  # expect: CWE-78
    """
    check({"app.py": source})


@pytest.mark.parametrize(("age", "label"), [("-1", "safe"), ("3600", "expect")])
def test_removed_cookies_in_python_and_go(age, label):
    python = f"""
        def leave(response):
            response.set_cookie("session", "gone", max_age={age})  # {label}: CWE-614
    """
    go = f"""
        package main
        import "net/http"
        func leave(w http.ResponseWriter) {{
            http.SetCookie(w, &http.Cookie{{Name: "session", Value: "gone", MaxAge: {age}}}) // {label}: CWE-614
        }}
    """
    check({"app.py": python, "main.go": go})
