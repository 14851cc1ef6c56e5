"""Sound code that looks like a flaw, each time beside the flaw that it looks like."""

import pytest

from tests.labelled import check

UUID = "3f2a9c1e-7b4d-4e8a-9c21-5d6e7f8a9b0c"
SESSIONS = """
    const express = require("express");
    const app = express();
    app.use(require("express-session")({ secret: process.env.SECRET }));
"""
RENAMES = """
    {on}.post("/profile", async (req, res) => {{ // {label}: CWE-352
      await User.update({{ name: req.body.name }}, {{ where: {{ id: req.session.userId }} }});
      res.end();
    }});
"""
SECURITY = """
    import org.springframework.security.config.annotation.web.builders.HttpSecurity;

    class Security {{
      void rules(HttpSecurity http) {{
        http.authorizeHttpRequests().requestMatchers("/orders/**"){rule}.anyRequest().authenticated();
      }}
    }}
    class Policy {{}}
"""
ORDERS = """
    import org.springframework.web.bind.annotation.*;

    @RestController
    class Orders {{
      OrderRepository orderRepository;

      @GetMapping("/orders/{{id}}")
      Object show(@PathVariable String id) {{
        return orderRepository.findById(id); // {label}: CWE-639
      }}
    }}
"""

CASES = {
    "settings for tests": {
        ".env.test": "DB_PASSWORD=qu1nce-jam  # safe: CWE-798",
        ".env": "DB_PASSWORD=qu1nce-jam  # expect: CWE-798",
        "settings_testing.py": 'DB_PASSWORD = "qu1nce-jam"  # safe: CWE-798',
        "smoketest_setup.py": 'DB_PASSWORD = "qu1nce-jam"  # safe: CWE-798',
        "testutil/db.py": 'DB_PASSWORD = "qu1nce-jam"  # safe: CWE-798',
        "ab_testing.py": 'DB_PASSWORD = "qu1nce-jam"  # expect: CWE-798',
    },
    "an encoding": {
        "app.js": """
            const crypto = require("crypto");
            crypto.createCipheriv("aes-256-gcm", Buffer.from(process.env.K, "hex"), iv); // safe: CWE-798
            crypto.createCipheriv("aes-256-gcm", Buffer.from("0a1b2c3d", "hex"), iv); // expect: CWE-798
        """
    },
    "identifiers": {
        "vendors.ts": f'enum Vendor {{ SkyPass = "{UUID}" }} // safe: CWE-798',
        "db.ts": f'const dbPass = "{UUID}"; // expect: CWE-798',
        "names.py": """
            DEVICE_COOKIE_KEY = "device_id"  # safe: CWE-798
            COOKIE_KEY = "dev_only"  # expect: CWE-798
        """,
        "colours.py": 'COLOURS = {"FAIL": "red", "PASS": "green"}  # safe: CWE-798',
        "login.py": 'LOGIN = {"USER": "red", "PASS": "green"}  # expect: CWE-798',
    },
    "a build script's variable": {
        "a/build.gradle": "password = registryLogin // safe: CWE-798",
        "b/build.gradle": 'password = "qu1nce-jam" // expect: CWE-798',
    },
    "fields that are only shown": {
        "users.py": """
            class UserTable(tables.Table):
                class Meta:
                    model = User
                    fields = ("name", "is_superuser")  # safe: CWE-915

            class UserFilter(filters.FilterSet):
                class Meta:
                    model = User
                    fields = "__all__"  # safe: CWE-915

            class UserForm(forms.ModelForm):
                class Meta:
                    model = User
                    fields = ("name", "is_superuser")  # expect: CWE-915
        """
    },
    "names of options": {
        "known.py": 'KNOWN = {"autoescape": None, "loader": None, "optimized": None, "trim": None}  # safe: CWE-79',
        "used.py": 'OPTIONS = {"autoescape": None, "optimized": True}  # expect: CWE-79',
    },
    "hashes of what is no secret": {
        "app.py": """
            import hashlib

            def picture(email):
                return hashlib.md5(email).hexdigest()  # safe: CWE-328

            def signature(email):
                return hashlib.md5(email).hexdigest()  # expect: CWE-328

            def is_known(password):
                digest = hashlib.sha1(password).hexdigest()  # safe: CWE-916
                return digest[5:] in fetch("https://api.pwnedpasswords.com/range/" + digest[:5])

            def keep(password):
                return hashlib.sha1(password).hexdigest()  # expect: CWE-916
        """
    },
    "a cookie for scripts": {
        "app.js": """
            const app = require("express")();
            app.use(function attachCsrf(req, res) {
              res.cookie(nameFor(req), made(), { secure: true, httpOnly: false }); // safe: CWE-1004
            });
            app.use(function remember(req, res) {
              res.cookie(nameFor(req), made(), { secure: true, httpOnly: false }); // expect: CWE-1004
            });
        """
    },
    "flags that a library sets by itself": {
        "app.js": """
            const Koa = require("koa");
            new Koa().use((ctx) => {
              ctx.cookies.set("session", made(), { sameSite: "lax" }); // safe: CWE-614 CWE-1004
              ctx.cookies.set("token", made(), { secure: false }); // expect: CWE-614
              ctx.cookies.set("login", made(), { httpOnly: false }); // expect: CWE-1004
            });
        """
    },
    "an example of settings": {
        "settings_example.py": "AUTH_PASSWORD_VALIDATORS = []  # safe: CWE-521",
        "settings.py": "AUTH_PASSWORD_VALIDATORS = []  # expect: CWE-521",
    },
    "a dispatch that passes the request on": {
        "urls.py": """
            from django.urls import path
            from django.views import View

            class Remove(View):
                def dispatch(self, request, pk):  # safe: CWE-352
                    Visit.objects.filter(user=request.user).delete()
                    return super().dispatch(request, pk)

            class Delete(View):
                def dispatch(self, request, pk):  # expect: CWE-352
                    Visit.objects.filter(user=request.user).delete()

            urlpatterns = [path("remove/<pk>", Remove.as_view()), path("delete/<pk>", Delete.as_view())]
        """
    },
    "a token that is verified later": {
        "app.js": """
            const jwt = require("jsonwebtoken");
            const app = require("express")();
            function peek(token) {
              return jwt.decode(token); // safe: CWE-347
            }
            function read(token) {
              return jwt.decode(token); // expect: CWE-347
            }
            app.get("/a", (req, res) => res.json(jwt.verify(req.query.token, keys[peek(req.query.token).id])));
            app.get("/b", (req, res) => res.json(read(req.query.token)));
        """
    },
    "a router beside the project's CSRF middleware": {
        "app.js": SESSIONS + "    app.use(checkCsrf);" + RENAMES.format(on="app", label="safe"),
        "plugin.js": '\n    const router = require("express").Router();' + RENAMES.format(on="router", label="safe"),
        "other.js": SESSIONS + RENAMES.format(on="app", label="expect"),
    },
    "a class that decides on each request": {
        "Security.java": SECURITY.format(rule=".access(new Policy())"),
        "Orders.java": ORDERS.format(label="safe"),
    },
    "no class that decides": {
        "Security.java": SECURITY.format(rule=".authenticated()"),
        "Orders.java": ORDERS.format(label="expect"),
    },
    "lookups that know the user": {
        "app.js": """
            const app = require("express")();
            class Orders {
              mine(id) { return this.user.orders().findOne(id); }
              any(id) { return Order.findOne(id); }
            }
            const orders = new Orders();
            app.get("/orders/:id", requireLogin, (req, res) => res.json(orders.mine(req.params.id))); // safe: CWE-639
            app.get("/order/:id", requireLogin, (req, res) => res.json(orders.any(req.params.id))); // expect: CWE-639
            app.get("/notes/:id", requireLogin, (req, res) =>
              currentUser().then((me) => Note.findOne({ id: req.params.id, by: me }))); // safe: CWE-639
            app.get("/note/:id", requireLogin, (req, res) =>
              connect().then((db) => Note.findOne({ id: req.params.id, db }))); // expect: CWE-639
        """
    },
    "records that are public": {
        "app.js": """
            const app = require("express")();
            const loadPublic = (id) => Note.findOne({ id });
            const load = (id) => Note.findOne({ id });
            app.get("/me", requireLogin, (req, res) => res.end());
            app.get("/notes/:id", (req, res) => res.json(loadPublic(req.params.id))); // safe: CWE-639
            app.get("/note/:id", (req, res) => res.json(load(req.params.id))); // expect: CWE-639
        """
    },
    "a word that starts like admin": {
        "app.js": """
            const app = require("express")();
            app.post("/register", (req, res) => res.end());
            app.get("/administrations", requireLogin, (req, res) => res.end()); // safe: CWE-862
            app.get("/administration", requireLogin, (req, res) => res.end()); // expect: CWE-862
        """
    },
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_flawed_twin_is_reported(name):
    check(CASES[name])
