from tests.labelled import check


def test_what_is_bound_to_a_prepared_statement_counts_as_given_to_it():
    check(
        {
            "auth.php": "<?php if (!isset($_SESSION['user_id'])) { header('Location: login'); exit; }",
            "register.php": """
            <?php $db = new PDO($dsn);
            $add = $db->prepare("INSERT INTO users (name, password) VALUES (?, ?)");  // expect: CWE-256
            $add->execute([$_POST['name'], $_POST['password']]);
            """,
            "invoice.php": """
            <?php require 'auth.php'; $db = new mysqli();
            $find = $db->prepare("SELECT * FROM invoices WHERE id = ?");  // expect: CWE-639
            $find->bind_param("i", $_GET['id']);
            """,
            "order.php": """
            <?php require 'auth.php'; $db = new mysqli();
            $find = $db->prepare("SELECT * FROM orders WHERE id = ? AND user_id = ?");  // safe: CWE-639
            $find->bind_param("ii", $_GET['id'], $_SESSION['user_id']);
            """,
        }
    )


def test_a_script_is_guarded_by_the_files_that_it_includes():
    drop = """mysqli_query($db, "DELETE FROM tags WHERE name = '" . md5($_POST['name']) . "'");"""
    check(
        {
            "auth.php": "<?php session_start(); if (!isset($_SESSION['user'])) { header('Location: login'); exit; }",
            "db.php": "<?php $db = mysqli_connect();",
            "open.php": f"<?php require 'db.php'; {drop}  // expect: CWE-306",
            "guarded.php": f"<?php require 'auth.php'; require 'db.php'; {drop}  // expect: CWE-352",
            "unknown.php": f"<?php require 'missing.php'; require 'db.php'; {drop}  // safe: CWE-306",
            "part.php": f"<?php {drop}  // safe: CWE-306",
        }
    )


def test_tables_in_memory_are_records_too():
    check(
        {
            "app.js": """
            const app = require('express')(), auth = require('passport').authenticate('jwt');
            const users = [{ name: 'ada', password: 'w0nderland' }], orders = [], notes = {};
            app.post('/login', (req, res) => {
              users.find(u => u.password === req.body.password);  // expect: CWE-256
              res.cookie('keep', req.body.password);  // expect: CWE-312
            });
            app.get('/a', auth, (req, res) => res.json(users));  // expect: CWE-200
            app.get('/b', auth, (req, res) => res.json(users.map(({ password, ...rest }) => rest)));  // safe: CWE-200
            app.get('/orders/:id', auth, (req, res) => orders.find(o => o.id === req.params.id));  // expect: CWE-639
            app.get('/my/orders/:id', auth, (req, res) => {
              orders.find(o => o.id === req.params.id && o.owner === req.user.id);  // safe: CWE-639
            });
            app.get('/notes/:id', auth, (req, res) => res.send(notes[req.params.id]));  // expect: CWE-639
            app.get('/my/notes/:id', auth, (req, res) => {
              if (notes[req.params.id].owner === req.user.id) res.send(notes[req.params.id]);  // safe: CWE-639
            });
        """
        }
    )


def test_an_entity_is_saved_as_the_request_has_filled_it():
    check(
        {
            "Users.java": """
            import javax.persistence.*; import org.springframework.web.bind.annotation.*;
            @Entity class User {
              String password, role;
              String ssn;  // expect: CWE-312
              void setRole(String role) { this.role = role; }
            }
            @RestController class Users {
              @Value("${jwt.secret:changeme123}") String key;  // expect: CWE-798
              @Value("${jwt.secret}") String other;  // safe: CWE-798
              UserRepository users;
              @PostMapping("/register") void add(@RequestBody User user) {
                users.save(user);  // expect: CWE-915 CWE-256
              }
              @PostMapping("/signup") void join(@RequestBody User user) {
                user.setRole("USER");
                user.password = scramble();
                users.save(user);  // safe: CWE-915 CWE-256
              }
              @GetMapping("/env") Object env() { return System.getenv(); }  // expect: CWE-200
            }
        """
        }
    )


def test_a_request_names_its_own_user_or_has_a_password_in_its_address():
    check(
        {
            "app.py": """
            from flask import Flask, request
            app = Flask(__name__)

            @app.get("/me")
            def me():
                who = request.headers.get("X-User-Id")  # expect: CWE-807
                agent = request.headers.get("User-Agent")  # safe: CWE-807
                admit(request.args.get("password"))  # expect: CWE-598

            @app.post("/enter")
            def enter():
                admit(request.form.get("password"))  # safe: CWE-598
        """
        }
    )


def test_accounts_that_a_query_fills_are_sent_with_their_passwords():
    check(
        {
            "main.go": """
            package main
            import ("github.com/gin-gonic/gin"; "gorm.io/gorm")
            type User struct { Name string; Password string }
            var db *gorm.DB
            func all(c *gin.Context) {
                var users []User
                db.Find(&users)
                c.JSON(200, users)  // expect: CWE-200
            }
            func names(c *gin.Context) {
                var users []User
                db.Select("name").Find(&users)
                c.JSON(200, users)  // safe: CWE-200
            }
        """
        }
    )
