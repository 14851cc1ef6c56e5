from tests.labelled import check


def test_an_account_is_sent_whole_unless_its_password_is_left_out():
    check(
        {
            "app.js": """
            const app = require('express')(), jwt = require('jsonwebtoken');
            const User = require('mongoose').model('User', { password: String });
            const clean = ({ password, ...rest }) => rest;
            app.get('/a', async (req, res) => res.json(await User.find()));  // expect: CWE-200
            app.get('/b', async (req, res) => res.json(await User.find().select('name')));  // safe: CWE-200
            app.get('/c', async (req, res) => res.json(clean(await User.findOne())));  // safe: CWE-200
            app.get('/d', async (req, res) => {
              const user = await User.findOne();
              res.json({ name: user.name });  // safe: CWE-200
              jwt.sign({ password: user.password }, process.env.KEY);  // expect: CWE-200
            });
        """
        }
    )


def test_a_reset_link_goes_by_mail_and_is_not_made_from_the_address():
    check(
        {
            "app.py": """
            import hashlib, secrets
            from flask import Flask, flash, request
            app = Flask(__name__)

            @app.post("/forgot")
            def forgot():
                email = request.form["email"]
                token = hashlib.sha256(email.encode()).hexdigest()  # expect: CWE-330
                flash(f"Go to /reset/{token}")  # expect: CWE-200

            @app.post("/recover")
            def recover():
                token = secrets.token_urlsafe()  # safe: CWE-330
                send(request.form["email"], token)
                flash("Look in your mail")  # safe: CWE-200
        """
        }
    )


def test_a_serializer_keeps_passwords_in_and_privileges_out():
    check(
        {
            "serializers.py": """
            from django.contrib.auth.models import User
            from rest_framework import serializers

            class Open(serializers.ModelSerializer):
                class Meta:
                    model = User
                    fields = ["username", "password", "is_staff"]  # expect: CWE-200 CWE-915

            class Careful(serializers.ModelSerializer):
                class Meta:
                    model = User
                    fields = ["username", "password", "is_staff"]  # safe: CWE-200 CWE-915
                    read_only_fields = ["is_staff"]
                    extra_kwargs = {"password": {"write_only": True}}
        """
        }
    )


def test_a_body_with_a_password_is_not_logged():
    check(
        {
            "app.js": """
            const app = require('express')();
            app.post('/a', (req, res) => {
              console.log(req.body);  // expect: CWE-532
              check(req.body.password);
            });
        """,
            "other.js": "require('express')().post('/b', (req, res) => console.log(req.body));  // safe: CWE-532",
        }
    )


def test_defaults_hold_until_the_environment_says_otherwise():
    check(
        {
            "a/settings.py": """
            import os, psycopg2
            DEBUG = os.environ.get("DEBUG", "True") == "True"  # expect: CWE-489
            AUTH_PASSWORD_VALIDATORS = []  # expect: CWE-521
            psycopg2.connect("dbname=shop password=tr0ub4dor")  # expect: CWE-798
        """,
            "b/settings.py": """
            import os, psycopg2
            DEBUG = os.environ.get("DEBUG", "False") == "True"  # safe: CWE-489
            AUTH_PASSWORD_VALIDATORS = [{"NAME": "rules.Length"}]  # safe: CWE-521
            psycopg2.connect("dbname=shop password=%s" % os.environ["DB"])  # safe: CWE-798
        """,
            "app.js": """
            const express = require('express');
            const SECRET = process.env.JWT_SECRET || 'secret';  // expect: CWE-798
            express().use(express.static(__dirname));  // expect: CWE-548
            express().use(express.static(__dirname + '/public'));  // safe: CWE-548
            const open = { introspection: true };  // expect: CWE-200
            const shut = { introspection: process.env.NODE_ENV !== 'production' };  // safe: CWE-200
        """,
        }
    )
