from tests.labelled import check


def test_a_password_is_stored_or_compared_as_it_was_typed():
    source = """
        import sqlite3
        from flask import request
        people = {}
        def insert():
            db = sqlite3.connect("shop")
            db.execute("INSERT INTO users (password) VALUES (?)", (request.form["password"],))  # expect: CWE-256
        def keep():
            people[request.form["name"]] = {"password": request.form["password"]}  # expect: CWE-256
        def compare(user):
            return user.password == request.form["password"]  # expect: CWE-256
        def confirm():
            return request.form["password"] == request.form["new_password"]  # safe: CWE-256
    """
    check({"app.py": source})


def test_a_model_may_hash_its_own_password():
    source = """
        const bcrypt = require("bcrypt");
        schema.pre("save", async function () { this.password = await bcrypt.hash(this.password, 12); });
        require("express")().post("/", (req, res) => {
          User.create({ password: req.body.password }); // safe: CWE-256
        });
    """
    check({"app.js": source})


def test_plain_columns():
    source = """
        from django.db import models
        class Customer(models.Model):
            password = models.CharField(max_length=40)  # expect: CWE-256
            card_number = models.CharField(max_length=16)  # expect: CWE-312
            card_name = models.CharField(max_length=40)  # safe: CWE-312
    """
    check({"models.py": source})


def test_secrets_in_logs_and_responses():
    source = """
        import logging, os
        from flask import Flask, jsonify, request
        app = Flask(__name__)
        @app.route("/")
        def show():
            user = app.users.current()
            logging.info(f"key {user.api_key}")  # expect: CWE-532
            logging.info("length %d", len(request.form["password"]))  # safe: CWE-532
            jsonify({"name": user.name, "password": user.password})  # expect: CWE-200
            jsonify({"password": "is too short"})  # safe: CWE-200
            return jsonify(dict(os.environ))  # expect: CWE-200
    """
    check({"app.py": source})


def test_whole_rows_of_accounts_in_a_response():
    source = """
        import sqlite3
        from flask import jsonify
        def everything():
            return jsonify(sqlite3.connect("shop").execute("SELECT * FROM users").fetchall())  # expect: CWE-200
        def one_column():
            row = sqlite3.connect("shop").execute("SELECT * FROM users").fetchone()
            return jsonify(row["name"])  # safe: CWE-200
        def names():
            return jsonify(sqlite3.connect("shop").execute("SELECT name FROM users").fetchall())  # safe: CWE-200
    """
    check({"app.py": source})
