"""A flaw names every route that leads to it, and none that is free of it."""

from tests import labelled


def routes(files):
    return {(flaw.line, flaw.rule): flaw.routes for flaw in labelled.analyse(files).flaws}


def test_a_flaw_in_a_handler_names_each_of_its_routes():
    source = """
        from flask import Flask, request
        app = Flask(__name__)

        @app.get("/login")
        @app.post("/login")
        def login():
            user = User.query.filter_by(name=request.form["username"]).first()
            return str(user.password == request.form["password"])
    """
    found = routes({"app.py": source})
    assert found[8, "plaintext-password"] == found[6, "missing-throttling"] == ("GET /login", "POST /login")


def test_a_flaw_in_a_function_names_the_routes_of_callers_that_pass_different_things():
    source = """
        from flask import Flask, make_response, request
        app = Flask(__name__)

        def remember(value):
            make_response("").set_cookie("session", value)

        @app.get("/guest")
        def guest():
            remember("guest")

        @app.post("/enter")
        def enter():
            remember(request.form["name"])
    """
    assert routes({"app.py": source})[5, "insecure-cookie"] == ("GET /guest", "POST /enter")


def test_a_missing_guard_does_not_name_the_route_that_has_it():
    source = """
        const app = require("express")();
        const User = require("./user");
        function signedIn(req, res, next) { if (!req.session.user) return res.sendStatus(401); next(); }
        function wipe(req, res) { User.deleteMany({}); res.end(); }
        app.post("/wipe", wipe);
        app.get("/wipe", wipe);
        app.post("/own/wipe", signedIn, wipe);
        app.get("/me", signedIn, (req, res) => res.end());
    """
    assert routes({"app.js": source})[5, "missing-authentication"] == ("GET /wipe", "POST /wipe")
