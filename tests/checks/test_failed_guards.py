"""Code that looks as if it checked who asks, and does not."""

from tests.labelled import check


def test_a_refusal_must_stop_the_next_handler():
    check({
        "app.js": """
            const app = require("express")();
            function member(req, res, next) {
              if (!req.session.user) { res.status(401).json({}); } // expect: CWE-306
              next();
            }
            function staff(req, res, next) {
              try { audit(req.user.role); } catch (e) { res.sendStatus(403); } // expect: CWE-862
              next();
            }
            function returns(req, res, next) {
              if (!req.session.user) { res.status(401).json({}); return; } // safe: CWE-306
              next();
            }
            function either(req, res, next) {
              if (!req.session.user) { res.sendStatus(401); } else { next(); } // safe: CWE-306
            }
            function asksAgain(req, res, next) {
              if (!req.session.user) res.sendStatus(401); // safe: CWE-306
              if (req.session.user) next();
            }
            app.get("/a", member, staff, returns, either, asksAgain, (req, res) => res.end());
        """
    })  # fmt: skip


def test_gin_middleware_must_abort():
    check({
        "main.go": """
            package main
            import "github.com/gin-gonic/gin"
            func leaves(c *gin.Context) {
                if !c.GetBool("staff") {
                    c.JSON(403, nil) // expect: CWE-862
                    return
                }
            }
            func aborts(c *gin.Context) {
                if !c.GetBool("staff") {
                    c.JSON(403, nil) // safe: CWE-862
                    c.Abort()
                }
            }
            func page(c *gin.Context) {
                if !c.GetBool("staff") {
                    c.JSON(403, nil) // safe: CWE-862
                    return
                }
            }
            func main() { gin.Default().GET("/a", leaves, aborts, page) }
        """
    })  # fmt: skip


def test_a_token_that_is_only_opened():
    check({
        "app.js": """
            const app = require("express")(), jwt = require("jsonwebtoken");
            function opens(req, res, next) {
              const raw = req.get("x-pass");
              req.user = jwt.decode(raw); // expect: CWE-347
              next();
            }
            function byHand(req, res, next) {
              const parts = req.get("x-pass").split(".");
              req.user = JSON.parse(atob(parts[1])); // expect: CWE-347
              next();
            }
            function peeks(req, res, next) {
              const raw = req.get("x-pass");
              const issuer = jwt.decode(raw).iss; // safe: CWE-347
              req.user = jwt.verify(raw, keyOf(issuer));
              next();
            }
            app.get("/a", opens, (req, res) => res.end());
            app.get("/b", byHand, (req, res) => res.end());
            app.get("/c", peeks, (req, res) => res.end());
        """
    })  # fmt: skip


def test_a_login_needs_proof():
    check({
        "app.py": """
            from flask import Flask, request, session
            from flask_login import login_user
            app = Flask(__name__)
            @app.post("/enter")
            def enter():
                person = Person.query.filter_by(name=request.form["name"]).first()
                login_user(person)  # expect: CWE-807
            @app.post("/become")
            def become():
                session["user_id"] = request.form["id"]  # expect: CWE-807
            @app.post("/login")
            def login():
                person = Person.query.filter_by(name=request.form["name"]).first()
                if person.check_password(request.form["password"]):
                    login_user(person)  # safe: CWE-807
                    session["role"] = request.form["role"]  # expect: CWE-807
            @app.post("/view")
            def view():
                if request.form["role"] in allowed():
                    session["role"] = request.form["role"]  # safe: CWE-807
        """
    })  # fmt: skip


def test_a_switch_that_the_client_sets():
    check({
        "app.js": """
            const app = require("express")();
            function requireUser(req, res, next) {
              if (req.query.debug) return next(); // expect: CWE-807
              if (process.env.DEV && req.query.debug) return next(); // safe: CWE-807
              if (!req.session.user) return res.sendStatus(401);
              next();
            }
            app.get("/a", requireUser, (req, res) => res.end());
        """,
        "Pages.java": """
            import org.springframework.web.bind.annotation.*;
            @RestController class Pages {
              @GetMapping("/a") String a(@CookieValue("isAdmin") boolean isAdmin) {
                return isAdmin ? "all" : "some"; // expect: CWE-807
              }
              @GetMapping("/b") String b(@CookieValue("dark") boolean dark) {
                return dark ? "black" : "white"; // safe: CWE-807
              }
            }
        """,
    })  # fmt: skip


def test_comparisons_of_secrets():
    check({
        "app.py": """
            import hmac
            from flask import Flask, request
            app = Flask(__name__)
            @app.post("/hook")
            def hook():
                mac = hmac.new(key(), request.data, "sha256").hexdigest()
                if len(mac) != len(request.headers["Mac"]):  # safe: CWE-208
                    return "no"
                if not hmac.compare_digest(mac, request.headers["Mac"]):  # safe: CWE-208
                    return "no"
                return str(mac == request.headers["Mac"])  # expect: CWE-208
        """,
        "login.php": """
            <?php
            $loose = md5($_POST['password']) == $row['hash']; // expect: CWE-208
            $strict = md5($_POST['password']) === $row['hash']; // safe: CWE-208
        """,
    })  # fmt: skip


def test_a_record_that_the_router_loads():
    check({
        "routes/web.php": r"""
            <?php
            use Illuminate\Support\Facades\Route;
            Route::middleware('auth')->group(function () {
                Route::get('/orders/{order}', [Orders::class, 'show']);
                Route::put('/orders/{order}', [Orders::class, 'update']);
                Route::delete('/orders/{order}', [Orders::class, 'destroy'])->middleware('can:delete,order');
            });
        """,
        "Orders.php": r"""
            <?php
            class Order extends \Illuminate\Database\Eloquent\Model {
                function user() { return $this->belongsTo(User::class); }
            }
            class Orders {
                function show(Order $order) { return $order; } // expect: CWE-639
                function update(Order $order) { abort_if($order->user_id != auth()->id(), 403); } // safe: CWE-639
                function destroy(Order $order) { $order->delete(); } // safe: CWE-639
            }
        """,
    })  # fmt: skip


def test_a_helper_that_only_redirects():
    check({
        "guards.php": """
            <?php
            function soft() { if (!isset($_SESSION['user'])) { header('Location: /login'); } } // expect: CWE-306
            function hard() { if (!isset($_SESSION['user'])) { header('Location: /login'); exit; } } // safe: CWE-306
        """,
        "page.php": "<?php require 'guards.php'; soft(); hard(); echo (int) $_GET['page'];",
    })  # fmt: skip


def test_an_interceptor_must_say_no():
    check({
        "Gates.java": """
            import jakarta.servlet.http.*;
            import org.springframework.web.bind.annotation.*;
            import org.springframework.web.servlet.HandlerInterceptor;
            class Soft implements HandlerInterceptor {
              public boolean preHandle(HttpServletRequest in, HttpServletResponse out, Object handler) {
                if (in.getRemoteUser() == null) { out.sendError(401); } // expect: CWE-306
                return true;
              }
            }
            class Hard implements HandlerInterceptor {
              public boolean preHandle(HttpServletRequest in, HttpServletResponse out, Object handler) {
                if (in.getRemoteUser() == null) { out.sendError(401); return false; } // safe: CWE-306
                return true;
              }
            }
            @RestController class Pages { @GetMapping("/a") String a() { return ""; } }
        """
    })  # fmt: skip
