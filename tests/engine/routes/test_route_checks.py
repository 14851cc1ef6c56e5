from tests import labelled


def test_missing_authentication():
    labelled.check({"app.py": """
        from flask import Flask, abort, request, session
        app = Flask("a")

        def door(view):
            def inner(*args):
                if "user_id" not in session:
                    abort(401)
                return view(*args)
            return inner

        def timed(view):
            return view

        @app.post("/notes/clear")
        @door
        def clear():  # safe: CWE-306
            db.execute("DELETE FROM notes")

        @app.post("/tags/clear")
        @timed
        def clear_tags():  # expect: CWE-306
            db.execute("DELETE FROM tags")

        @app.get("/admin/orders")
        def orders():  # expect: CWE-306
            return db.execute("SELECT * FROM orders")

        @app.post("/drafts/clear")
        def clear_drafts():  # safe: CWE-306
            if not session.get("user_id"):
                abort(403)
            db.execute("DELETE FROM drafts")

        @app.post("/register")
        def register():  # safe: CWE-306
            db.execute("INSERT INTO users VALUES (?)", request.form["name"])

        @app.get("/books")
        def books():  # safe: CWE-306
            return db.execute("SELECT * FROM books")
    """})  # fmt: skip


def test_an_application_without_users_lacks_no_authentication():
    labelled.check({"app.py": """
        from flask import Flask
        app = Flask("a")

        @app.post("/notes/clear")
        def clear():  # safe: CWE-306
            db.execute("DELETE FROM notes")
    """})  # fmt: skip


def test_missing_ownership():
    labelled.check({"app.js": """
        const app = require("express")();
        app.use(requireLogin);
        app.get("/a/:id", async (req, res) => {
          const order = await Order.findById(req.params.id);  // expect: CWE-639
          res.render("order", { order, user: req.user });
        });
        app.get("/b/:id", async (req, res) => {
          res.json(await Order.findOne({ _id: req.params.id, owner: req.user.id }));  // safe: CWE-639
        });
        app.get("/c/:id", async (req, res) => {
          const order = await Order.findById(req.params.id);  // safe: CWE-639
          if (order.owner !== req.user.id) return res.sendStatus(403);
          res.json(order);
        });
        app.delete("/d/:id", requireAdmin, (req, res) => Order.deleteOne({ _id: req.params.id }));  // safe: CWE-639
        app.get("/e/:id", (req, res) => Order.findById(req.params.id).then((order) => {  // safe: CWE-639
          res.json(order.owner === req.user.id && order);
        }));
    """})  # fmt: skip


def test_missing_throttling():
    labelled.check({"app.js": """
        const app = require("express")();
        const brake = require("express-rate-limit")({ limit: 5 });
        app.post("/login", (req, res) => signIn(req.body.username, req.body.password));  // expect: CWE-307
        app.post("/staff/login", brake, (req, res) => signIn(req.body.username, req.body.password));  // safe: CWE-307
        app.get("/login", (req, res) => res.render("login", { password: "" }));  // safe: CWE-307
    """})  # fmt: skip


NOTES = """
    const app = require("express")();
    app.use(require("express-session")({}));
    %s
    function door(req, res, next) { if (!req.session.userId) return res.redirect("/login"); next(); }
    app.post("/notes", door, (req, res) => Note.create({ text: req.body.text }));  // %s: CWE-352
"""


def test_csrf_needs_protection_where_a_cookie_authenticates():
    labelled.check({"app.js": NOTES % ("", "expect")})
    labelled.check({"app.js": NOTES % ('app.use(require("csurf")());', "safe")})


def test_a_bearer_token_needs_no_csrf_protection():
    labelled.check({"app.js": """
        const app = require("express")();
        function door(req, res, next) { if (!known(req.headers.authorization)) return res.sendStatus(401); next(); }
        app.post("/notes", door, (req, res) => Note.create({ text: req.body.text }));  // safe: CWE-352
    """})  # fmt: skip


def test_user_enumeration():
    labelled.check({"app.py": """
        from flask import Flask, request
        app = Flask("a")

        @app.post("/login")
        def login():
            user = find(request.form["username"])
            if not user:
                return "No such user"  # expect: CWE-204
            return "Hello" if user.check_password(request.form["password"]) else "Wrong password"

        @app.post("/staff/login")
        def staff_login():
            user = find(request.form["username"])
            if not user:
                app.logger.info("No such user")  # safe: CWE-204
            if not user or not user.check_password(request.form["password"]):
                return "Invalid username or password"  # safe: CWE-204
    """})  # fmt: skip


def test_a_signed_cookie_has_no_session_id_to_fix():
    labelled.check({"app.py": """
        from flask import Flask, request, session
        app = Flask("a")

        @app.post("/login")
        def login():
            session["user"] = authenticate(request.form["username"], request.form["password"])  # safe: CWE-384
    """})  # fmt: skip


def test_client_side_trust():
    labelled.check({"app.py": """
        from flask import Flask, request, session
        app = Flask("a")

        @app.get("/a")
        def a():
            role = request.cookies.get("role")
            if role == "admin":  # expect: CWE-807
                return report()

        @app.get("/b")
        def b():
            if session.get("role") == "admin" and request.cookies.get("theme"):  # safe: CWE-807
                return report()
    """})  # fmt: skip


def test_missing_authorization():
    labelled.check({"app.js": """
        const app = require("express")();
        app.use(requireLogin);
        app.get("/admin/users", (req, res) => res.json(User.findAll()));  // expect: CWE-862
        app.get("/admin/orders", requireRole("staff"), (req, res) => res.json(Order.findAll()));  // safe: CWE-862
        app.get("/books", (req, res) => res.json(Book.findAll()));  // safe: CWE-862
    """})  # fmt: skip
