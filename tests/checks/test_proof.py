from tests.labelled import check


def test_an_id_in_a_query_builders_comparison_needs_an_owner():
    check(
        {
            "app.py": """
            from flask import Flask
            from flask_login import current_user, login_required
            from flask_sqlalchemy import SQLAlchemy
            app, db = Flask(__name__), SQLAlchemy()

            @app.get("/orders/<int:order_id>")
            @login_required
            def show(order_id):
                return db.session.query(Order).filter(Order.id == order_id).first().name  # expect: CWE-639

            @app.get("/mine/orders/<int:order_id>")
            @login_required
            def mine(order_id):
                found = db.session.query(Order).filter(Order.id == order_id)  # safe: CWE-639
                return found.filter(Order.user_id == current_user.id).first().name
        """
        }
    )


def test_a_shared_function_does_what_each_callers_statement_says():
    check(
        {
            "app.py": """
            import sqlite3
            from flask import Flask, request, session
            from flask_login import login_required
            app = Flask(__name__)

            def run(query, values):
                return sqlite3.connect("db").execute(query, values)

            @app.post("/register")
            def register():
                run("INSERT INTO users (password) VALUES (?)", (request.form["password"],))  # expect: CWE-256

            @app.get("/card")
            @login_required
            def card():
                uid = request.args.get("user_id", session["uid"])
                run("SELECT name FROM cards WHERE owner = ?", (uid,))  # expect: CWE-639

            @app.get("/own/card")
            @login_required
            def own():
                uid = session["uid"]
                run("SELECT name FROM cards WHERE owner = ?", (uid,))  # safe: CWE-639
        """
        }
    )


def test_a_generic_view_serves_every_record_of_its_query():
    check(
        {
            "views.py": """
            from django.db import models
            from rest_framework import permissions, viewsets

            class Note(models.Model):
                owner = models.ForeignKey("User")

            class Open(viewsets.ModelViewSet):
                queryset = Note.objects.all()  # expect: CWE-306

            class Shared(viewsets.ModelViewSet):
                queryset = Note.objects.all()  # expect: CWE-639
                permission_classes = [permissions.IsAuthenticated]

            class Own(viewsets.ModelViewSet):
                queryset = Note.objects.all()  # safe: CWE-639 CWE-306
                permission_classes = [permissions.IsAuthenticated, IsOwner]
        """
        }
    )


def test_a_new_password_needs_a_token_or_the_old_one():
    check(
        {
            "app.py": """
            from flask import Flask, request
            from flask_login import current_user, login_required
            app = Flask(__name__)

            @app.post("/reset-password")
            def by_name():  # expect: CWE-640
                User.find_one(name=request.form["name"]).save(hashed(request.form["password"]))

            @app.post("/v2/reset-password")
            def by_link():  # safe: CWE-640
                User.find_one(reset=request.form["token"]).save(hashed(request.form["password"]))

            @app.post("/change-password")
            @login_required
            def at_once():  # expect: CWE-620
                if len(request.form["password"]) < 4:  # expect: CWE-521
                    return "Too short"
                current_user.save(hashed(request.form["password"]))

            @app.post("/v2/change-password")
            @login_required
            def asking():  # safe: CWE-620
                if len(request.form["password"]) < 12:  # safe: CWE-521
                    return "Too short"
                if current_user.check_password(request.form["old"]):
                    current_user.save(hashed(request.form["password"]))
        """
        }
    )


def test_the_client_does_not_say_who_it_is():
    check(
        {
            "app.py": """
            import base64, json
            from flask import Flask, request
            app = Flask(__name__)

            @app.get("/a")
            def encoded():
                claims = json.loads(base64.b64decode(request.cookies.get("s")))
                if claims.get("is_admin"):  # expect: CWE-807
                    return "Welcome"

            @app.get("/b")
            def signed():
                claims = signer.unsign(request.cookies.get("s"))
                if claims.get("is_admin"):  # safe: CWE-807
                    return "Welcome"

            @app.get("/c")
            def named():
                name = request.cookies.get("username")  # expect: CWE-807
                return User.query.filter_by(name=name).first().email

            @app.get("/d")
            def local():
                if request.headers.get("X-Forwarded-For") == "127.0.0.1":  # expect: CWE-807
                    return "Welcome"
        """
        }
    )
