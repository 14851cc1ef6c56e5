"""Flaws in how accounts, their tokens and their privileges are handled."""

from tests.labelled import analyse, check, findings

APP = """
        import base64, json, os, secrets, time
        from flask import Flask, jsonify, request, session, abort
        app = Flask(__name__)
"""


def test_a_token_is_made_from_the_clock():
    source = """
        def issue(name):
            token = base64.b64encode(f"{name}:{time.time()}".encode())  # expect: CWE-330
            reset_token = str(int(time.time()))  # expect: CWE-330
            session_id = f"{time.time()}-{secrets.token_hex()}"  # safe: CWE-330
            token_issued = str(time.time())  # safe: CWE-330
            auth_token = sign({"at": str(time.time())})  # safe: CWE-330
    """
    check({"app.py": APP + source})


def test_a_request_sets_its_own_role():
    source = """
        @app.post("/register")
        def register():
            User(name=request.form["name"], role=request.form["role"]).save()  # expect: CWE-915

        @app.post("/users/new")
        def create():
            if session["role"] != "admin":
                abort(403)
            User(name=request.form["name"], role=request.form["role"]).save()  # safe: CWE-915

        @app.post("/signup")
        def signup():
            role = request.form["role"]
            if role not in ("buyer", "seller"):
                abort(400)
            User(name=request.form["name"], role=role).save()  # safe: CWE-915
    """
    check({"app.py": APP + source})


def test_a_form_takes_every_field_of_an_account():
    source = """
        from django import forms
        class Signup(forms.ModelForm):
            class Meta:
                model = User
                exclude = ["groups"]  # expect: CWE-915
        class Entry(forms.ModelForm):
            class Meta:
                model = Post
                fields = "__all__"  # safe: CWE-915
    """
    check({"forms.py": source})


def test_a_decoded_cookie_decides_a_privilege():
    source = """
        @app.get("/a")
        def decoded():
            who = json.loads(base64.b64decode(request.cookies["who"]))
            if who["kind"] == "admin":  # expect: CWE-807
                return "all"

        @app.get("/b")
        def verified():
            if verify(request.cookies["who"])["kind"] == "admin":  # safe: CWE-807
                return "all"

        @app.get("/c")
        def tab():
            if request.args["tab"] == "admin":  # safe: CWE-807
                return "tab"
    """
    check({"app.py": APP + source})


def test_a_response_gives_away_a_secret():
    source = """
        @app.post("/forgot")
        def forgot():
            return jsonify({"reset_token": secrets.token_hex()})  # expect: CWE-200

        @app.get("/about")
        def about():
            return f"running with {os.environ}"  # expect: CWE-200

        @app.get("/region")
        def region():
            return f"running in {os.environ['REGION']}"  # safe: CWE-200
    """
    check({"app.py": APP + source})


def test_a_table_that_passwords_are_compared_with():
    source = """
        USERS = {"ann": "qu1nce77"}  # expect: CWE-798
        def is_known(name, password):
            return USERS.get(name) == password
    """
    check({"app.py": source, "teams.py": 'ACCOUNTS = {"ann": "finance7"}  # safe: CWE-798'})


def test_a_password_that_a_statement_hashes_is_found_and_hidden():
    source = """db.execute("INSERT INTO users (name, password) VALUES ('ann', md5('qu1nce77'))")  # expect: CWE-798"""
    assert "qu1nce77" not in repr(check({"seed.py": source}))


def test_a_comment_in_a_page_holds_a_password():
    page = """
        <p>{{ title }}</p>
        <!-- user: ann, password: qu1nce77 --> {# expect: CWE-798 #}
        <!-- password: required --> {# safe: CWE-798 #}
    """
    check({"templates/login.html": page})


def test_a_link_is_enough_to_delete():
    source = """
        from flask_wtf import CSRFProtect
        CSRFProtect(app)

        @app.get("/account/delete")
        def delete_account():  # expect: CWE-352
            if "user_id" not in session:
                abort(401)
            User.query.filter_by(id=session["user_id"]).delete()

        @app.post("/avatar/delete")
        def delete_avatar():  # safe: CWE-352
            if "user_id" not in session:
                abort(401)
            Avatar.query.filter_by(id=session["user_id"]).delete()
    """
    check({"app.py": APP + source})


def test_an_application_with_accounts_and_no_login():
    source = """
        @app.delete("/notes/<int:number>")
        def drop_note(number):  # safe: CWE-306
            Note.query.filter_by(number=number).delete()

        @app.delete("/users/<int:number>")
        def drop_user(number):  # expect: CWE-306
            User.query.filter_by(number=number).delete()
    """
    check({"app.py": APP + source})


def test_records_in_memory_have_owners_too():
    source = """
        orders, themes = {}, {}

        @app.get("/orders/<order_id>")
        @login_required
        def order(order_id):
            return jsonify(orders.get(order_id))  # expect: CWE-639

        @app.get("/themes/<theme_id>")
        @login_required
        def theme(theme_id):
            return jsonify(themes.get(theme_id))  # safe: CWE-639
    """
    check({"app.py": APP + source})


def test_callbacks_that_trust_every_server():
    source = """
        import javax.net.ssl.*;
        class Lax implements X509TrustManager, HostnameVerifier {
            public void checkServerTrusted(X509Certificate[] chain, String kind) {}  // expect: CWE-295
            public boolean verify(String host, SSLSession session) { return true; }  // expect: CWE-295
        }
        class Strict implements X509TrustManager, HostnameVerifier {
            public void checkServerTrusted(X509Certificate[] chain, String kind) { it.check(chain); }  // safe: CWE-295
            public boolean verify(String host, SSLSession session) { return host.equals(own); }  // safe: CWE-295
        }
    """
    check({"Lax.java": source})


def test_the_passwords_of_one_stack_are_one_finding():
    stack = (
        "services:\n  db:\n    environment:\n      DB_PASSWORD: qu1nce77\n" + "\n" * 20 + "      API_SECRET: m3dlar88\n"
    )
    (flaw,) = findings(analyse({"docker-compose.yml": stack}))
    assert (flaw.line, flaw.rule) == (4, "hardcoded-secret")
    assert flaw.message.endswith("Likewise on line 25.")


def test_a_redirect_that_does_not_stop_the_handler():
    source = """
        @app.get("/report")
        def report():
            if "user_id" not in session:
                redirect("/login")  # expect: CWE-306
            return render_template("report.html")

        @app.get("/summary")
        def summary():
            if "user_id" not in session:
                return redirect("/login")  # safe: CWE-306
            return render_template("summary.html")
    """
    script = """
        <?php
        if (!isset($_SESSION['user'])) { header('Location: login.php'); %s } // %s: CWE-306
        $page = $_GET['page'];
        show($page);
    """
    check({"app.py": APP + source, "a.php": script % ("", "expect"), "b.php": script % ("exit;", "safe")})


def test_a_password_in_the_name_of_a_data_source():
    source = """
        package main
        var fixed = "shop:qu1nce77@tcp(db:3306)/shop" // expect: CWE-798
        var built = "%s:%s@tcp(db:3306)/shop" // safe: CWE-798
    """
    check({"main.go": source})


def test_a_wrapper_is_given_its_middleware_beside_the_handler():
    source = """
        package main
        import ("database/sql"; "net/http"; "shop/ctx")
        var db *sql.DB
        func chain(h http.HandlerFunc, steps ...func(http.HandlerFunc) http.HandlerFunc) http.HandlerFunc {
            for _, step := range steps { h = step(h) }
            return h
        }
        func requireLogin(h http.HandlerFunc) http.HandlerFunc { return h }
        func timed(h http.HandlerFunc) http.HandlerFunc { return h }
        func clear(w http.ResponseWriter, r *http.Request) { db.Exec("DELETE FROM carts") }
        func wipe(w http.ResponseWriter, r *http.Request) { db.Exec("DELETE FROM carts") }
        func order(w http.ResponseWriter, r *http.Request) {
            db.Query("SELECT a FROM t WHERE id=? AND u=?", r.FormValue("id"), ctx.Get(r, "user_id")) // safe: CWE-639
        }
        func main() {
            http.HandleFunc("/order", chain(order, requireLogin))
            http.HandleFunc("/clear", chain(clear, timed, requireLogin)) // safe: CWE-306
            http.HandleFunc("/wipe", chain(wipe, timed)) // expect: CWE-306
        }
    """
    check({"main.go": source})
