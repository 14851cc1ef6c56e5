"""Accounts, settings and requests that are given out whole, and secrets that only their use shows to be such."""

import pytest

from tests.labelled import check


def test_accounts_of_any_name_in_javascript():
    check({
        "model.js": """
            const mongoose = require("mongoose");
            exports.Diver = mongoose.model("Diver", new mongoose.Schema({ passwordHash: String }));
        """,
        "config.js": "module.exports = { port: 80, secret: process.env.SECRET };",
        "app.js": """
            const app = require("express")(), config = require("./config"), { Diver } = require("./model");
            app.get("/a", async (req, res) => {
              const found = await Diver.findById(1);
              res.json(found); // expect: CWE-200
            });
            app.get("/b", async (req, res) => res.json(await Diver.findById(1).select("name"))); // safe: CWE-200
            app.get("/c", async (req, res) => res.json(await Reef.findById(1))); // safe: CWE-200
            app.post("/d", async (req, res) => {
              const user = new User({ password: hash(req.body.password) });
              await user.save();
              if (req.body.short) return res.json({ id: user.id }); // safe: CWE-200
              res.json({ user }); // expect: CWE-200
            });
            app.get("/e", (req, res) => res.json(config)); // expect: CWE-200
            app.get("/f", (req, res) => res.json({ port: config.port })); // safe: CWE-200
        """,
    })  # fmt: skip


@pytest.mark.parametrize(("mark", "label"), [("", "expect"), ("@JsonIgnore", "safe")])
def test_a_repository_names_its_model(mark, label):
    check({
        "Diver.java": f"class Diver {{ {mark} String password; }}",
        "Divers.java": "interface Divers extends org.springframework.data.jpa.repository.JpaRepository<Diver, Long> {}",
        "Api.java": f"""
            import org.springframework.web.bind.annotation.*;
            @RestController class Api {{
              Divers divers;
              @GetMapping("/a") Object all() {{ return divers.findAll(); }} // {label}: CWE-200
            }}
        """,
    })  # fmt: skip


def test_maps_of_an_account_in_python():
    check({
        "app.py": """
            from flask import Flask, jsonify
            app = Flask(__name__)
            class Diver(db.Model):
                pw_hash = db.Column(db.String)
                def to_dict(self):
                    return {c.name: getattr(self, c.name) for c in self.__table__.columns}
                def public_dict(self):
                    return {"id": self.id}
            @app.get("/a")
            def a():
                return jsonify([one.to_dict() for one in Diver.query.all()])  # expect: CWE-200
            @app.get("/b")
            def b():
                return jsonify([one.public_dict() for one in Diver.query.all()])  # safe: CWE-200
            @app.get("/c")
            def c():
                return jsonify([{"h": one.pw_hash} for one in Diver.query.all()])  # expect: CWE-200
            @app.get("/d")
            def d():
                return jsonify([{"set": bool(one.pw_hash)} for one in Diver.query.all()])  # safe: CWE-200
        """
    })  # fmt: skip


def test_secrets_by_their_use():
    check({
        "app.py": """
            import hashlib, os, secrets, time, jwt
            from flask import Flask, request
            app = Flask(__name__)
            CREW = {"ann": "reef2020", "bob": "wreck77"}  # expect: CWE-798
            SHIFTS = {"ann": "early1", "bob": "late2"}  # safe: CWE-798
            K = os.getenv("K", "harbour")  # expect: CWE-798
            @app.post("/a")
            def a():
                given = request.form["otp"]
                if given == "1111":  # expect: CWE-798
                    return jwt.encode({}, K)
                if request.form["year"] == "1999":  # safe: CWE-798
                    return SHIFTS[request.form["name"]]
                return str(CREW.get(request.form["name"]) == request.form["password"])
            def weak(name):
                seed = f"{name}{time.time()}"  # expect: CWE-330
                token = hashlib.sha256(seed.encode()).hexdigest()
            def strong(name):
                extra = secrets.token_hex()
                seed = f"{extra}{time.time()}"  # safe: CWE-330
                token = hashlib.sha256(seed.encode()).hexdigest()
            def set_password(self, raw):
                self.kept = hashlib.sha512(raw.encode()).hexdigest()  # expect: CWE-916
            def set_body(self, raw):
                self.kept = hashlib.sha512(raw.encode()).hexdigest()  # safe: CWE-916
        """
    })  # fmt: skip


def test_a_laravel_request():
    check({
        "routes/web.php": r"""
            <?php
            use Illuminate\Support\Facades\{Log, Route};
            Route::post('/pay', function (\Illuminate\Http\Request $request) {
                check($request->password);
                Log::info('pay', $request->only('item')); // safe: CWE-532
                Log::info('pay', $request->all()); // expect: CWE-532
                Payment::create(['cvv' => $request->cvv]); // expect: CWE-312
                $gateway->charge(['cvv' => $request->cvv]); // safe: CWE-312
            });
        """
    })  # fmt: skip


def test_accounts_from_a_select_or_into_a_slice():
    check({
        "app.py": """
            from fastapi import FastAPI, HTTPException
            from sqlmodel import Session, SQLModel, select
            app, db = FastAPI(), Session()
            class Diver(SQLModel):
                password: str
            @app.get("/a")
            def a():
                return db.exec(select(Diver)).all()  # expect: CWE-200

            @app.get("/b", response_model=list[Public])
            def b():
                return db.exec(select(Diver)).all()  # safe: CWE-200

            @app.get("/c")
            def c():
                return db.exec(select(Diver.name)).all()  # safe: CWE-200
            @app.post("/login")
            def login(name: str, password: str):
                log.info(f"User {name} not found")  # safe: CWE-204
                raise HTTPException(404, f"User {name} not found")  # expect: CWE-204
        """,
        "main.go": """
            package main
            import ("github.com/gin-gonic/gin"; "gorm.io/gorm")
            type Guide struct { Password string }
            type Reef struct { Name string }
            var db *gorm.DB
            func guides(c *gin.Context) {
                var found []Guide
                db.Find(&found)
                c.JSON(200, found) // expect: CWE-200
            }
            func reefs(c *gin.Context) {
                var found []Reef
                db.Find(&found)
                c.JSON(200, found) // safe: CWE-200
            }
        """,
    })  # fmt: skip


def test_a_struct_with_a_password_that_is_logged_or_saved():
    check({
        "main.go": """
            package main
            import ("log"; "github.com/gin-gonic/gin"; "gorm.io/gorm")
            type Guide struct { Email, Password, Role string }
            type Trip struct { Email, Role string }
            var db *gorm.DB
            func register(c *gin.Context) {
                var guide Guide
                c.BindJSON(&guide)
                log.Printf("%v", guide) // expect: CWE-532
                db.Create(&guide) // expect: CWE-915
            }
            func book(c *gin.Context) {
                var trip Trip
                c.BindJSON(&trip)
                log.Printf("%v", trip) // safe: CWE-532
                db.Create(&trip) // safe: CWE-915
            }
            func main() { r := gin.New(); r.POST("/register", register); r.POST("/user/trips", book) }
        """
    })  # fmt: skip
