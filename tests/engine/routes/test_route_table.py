import pytest

from assay.engine.solver import openapi
from tests import labelled


def table(files):
    rows = labelled.analyse(files).entry_points
    return {f"{row.method} {row.route}": (row.handler, *row.authentication) for row in rows}


def test_blueprints_add_their_prefix_and_their_hooks():
    assert table({"app.py": """
        from flask import Blueprint, Flask, abort, session
        app, shop, staff = Flask("a"), Blueprint("shop", "a", url_prefix="/shop"), Blueprint("staff", "a")

        @shop.get("/search")
        def search(): ...

        @staff.post("/stock")
        def stock(): ...

        @staff.before_request
        def keep_out():
            if "user_id" not in session:
                abort(401)

        app.register_blueprint(shop)
        app.register_blueprint(staff, url_prefix="/staff")
    """}) == {"GET /shop/search": ("search",), "POST /staff/stock": ("stock", "keep_out")}  # fmt: skip


def test_middleware_guards_only_what_is_declared_after_it():
    assert table({
        "app.js": """
            const express = require("express");
            const app = express();
            function door(req, res, next) { if (!req.session.userId) return res.sendStatus(401); next(); }
            function loadUser(req, res, next) { if (req.session.userId) req.name = req.session.name; next(); }
            app.use(express.static("public"), loadUser);
            app.get("/open", function open(req, res) {});
            app.use(door);
            app.use("/api", require("./notes"));
        """,
        "notes.js": """
            const router = require("express").Router();
            const wrap = (inner) => (req, res, next) => inner(req, res).catch(next);
            router.route("/notes/:id").get(function read(req, res) {}).put(wrap(function write(req, res) {}));
            module.exports = router;
        """,
    }) == {
        "GET /open": ("open",),
        "GET /api/notes/:id": ("read", "door"),
        "PUT /api/notes/:id": ("write", "door"),
    }  # fmt: skip


def test_includes_class_based_views_and_viewsets():
    assert table({
        "site/urls.py": """
            from django.urls import include, path
            urlpatterns = [path("shop/", include("shop.urls"))]
        """,
        "shop/urls.py": """
            from django.contrib.auth.mixins import LoginRequiredMixin
            from django.urls import include, path
            from django.views import View
            from rest_framework import permissions, routers, viewsets

            class Basket(LoginRequiredMixin, View):
                def post(self, request): ...

            class Orders(viewsets.ViewSet):
                permission_classes = [permissions.IsAuthenticated]
                def retrieve(self, request, pk): ...

            router = routers.DefaultRouter()
            router.register("orders", Orders)
            urlpatterns = [path("basket/", Basket.as_view()), path("api/", include(router.urls))]
        """,
    }) == {
        "POST /shop/basket/": ("Basket.post", "LoginRequiredMixin"),
        "GET /shop/api/orders/{pk}": ("Orders.retrieve", "[permissions.IsAuthenticated]"),
    }  # fmt: skip


def test_lists_of_routes_inside_lists():
    assert table({"urls.py": """
        from django.urls import include, path

        def home(request): ...
        def edit(request, pk): ...
        def photo(request, pk): ...

        urlpatterns = [
            path("", home),
            path("notes/<pk>/", include([path("edit/", edit), path("files/", include([path("photo/", photo)]))])),
        ]
    """}) == {
        "ANY /": ("home",),
        "ANY /notes/<pk>/edit/": ("edit",),
        "ANY /notes/<pk>/files/photo/": ("photo",),
    }  # fmt: skip


def test_a_class_that_a_helper_routes():
    rows = table({"app.py": """
        from flask import Flask
        from flask_restful import Api, Resource

        class TenantApi(Api):
            def add_for_tenant(self, resource, *urls, **options):
                return self.add_resource(resource, *[scoped(url) for url in urls], **options)

        class Notes(Resource):
            def get(self): ...

        TenantApi(Flask("a")).add_for_tenant(Notes, "/api/notes")
    """})  # fmt: skip
    assert [handler for route, handler in rows.items() if route.endswith("/api/notes")] == [("Notes.get",)]


def test_tables_of_tuples_and_of_options():
    assert table({
        "app.py": """
            import tornado.web

            class Notes(tornado.web.RequestHandler):
                @tornado.web.authenticated
                def get(self): ...

            app = tornado.web.Application([(r"/notes", Notes)])
        """,
        "app.js": """
            const server = require("@hapi/hapi").server();
            server.route([{ method: "PUT", path: "/tags", handler: function tags(request) {} }]);
        """,
    }) == {"GET /notes": ("Notes.get", "tornado.web.authenticated"), "PUT /tags": ("tags",)}  # fmt: skip


def test_groups_and_handlers_named_by_text():
    assert table({
        "app/Notes.php": "<?php namespace App; class Notes { public function show($id) {} public function all() {} }",
        "routes/web.php": r"""
            <?php
            use Illuminate\Support\Facades\Route;
            Route::get('/all', 'App\Notes@all');
            Route::prefix('mine')->middleware('auth')->group(function () {
                Route::resource('notes', App\Notes::class);
            });
        """,
    }) == {"GET /all": ("Notes.all",), "GET /mine/notes/{id}": ("Notes.show", "'auth'")}  # fmt: skip


def test_a_function_around_a_whole_router():
    assert table({"main.go": """
        package main
        import "net/http"
        func door(next http.Handler) http.Handler {
            return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
                if r.Header.Get("Authorization") != key { w.WriteHeader(401); return }
                next.ServeHTTP(w, r)
            })
        }
        func notes(w http.ResponseWriter, r *http.Request) {}
        func main() {
            mux := http.NewServeMux()
            mux.HandleFunc("POST /notes", notes)
            http.ListenAndServe(":80", door(mux))
        }
    """}) == {"POST /notes": ("notes", "door")}  # fmt: skip


def test_an_interface_declares_the_route_of_its_implementation():
    assert table({"Api.java": """
        import org.springframework.web.bind.annotation.*;
        @RequestMapping("/api") interface Api { @GetMapping("/notes") String notes(); }
        class Service implements Api { public String notes() { return ""; } }
    """}) == {"GET /api/notes": ("Service.notes",)}  # fmt: skip


def test_routers_that_are_mounted_in_each_other_end():
    assert table({"app.js": """
        const express = require("express");
        const a = express.Router(), b = express.Router();
        a.use(b); b.use(a);
        a.get("/x", function x(req, res) {});
    """}) == {"GET /x": ("x",)}  # fmt: skip


def test_an_operation_overrides_the_security_of_its_document():
    document = """
        security: [{key: []}]
        paths:
          /a: {get: {operationId: a}, parameters: []}
          /b: {get: {operationId: b, security: [], x-openapi-router-controller: views}}
          /c: {get: {operationId: c, security: [{key: []}, {}]}}
    """
    assert [operation[:4] for operation in openapi.operations(document)] == [
        ("GET", "/a", "a", ("key",)),
        ("GET", "/b", "views.b", ()),
        ("GET", "/c", "c", ()),
    ]


@pytest.mark.parametrize("document", ["operationId", "[operationId]", "paths: {/a: operationId}", "paths: 3"])
def test_a_document_of_another_shape_has_no_operations(document):
    assert list(openapi.operations(document)) == []


def test_a_group_loads_a_file_of_routes_behind_middleware_that_it_names():
    assert table({
        "app/Kernel.php": """
            <?php
            class Door { public function handle($request, $next) { if (!auth()->check()) { abort(401); } } }
            class Kernel { protected $middlewareGroups = ['inside' => [Door::class]]; }
            Route::group(['prefix' => 'v1', 'middleware' => 'inside'], function () {
                require base_path('routes/api.php');
            });
        """,
        "routes/api.php": "<?php function notes() {} Route::get('notes', 'notes');",
    })["GET /v1/notes"][1:] != ()  # fmt: skip


def test_a_finding_names_the_full_path_of_its_route():
    facts = labelled.analyse({"app.py": """
        import os
        from flask import Blueprint, request
        shop = Blueprint("shop", "a", url_prefix="/shop")

        @shop.get("/search")
        def search():
            os.system(request.args["q"])
    """})  # fmt: skip
    assert [sink.routes for sink in facts.sinks] == [("GET /shop/search",)]


def test_a_controller_has_the_routes_of_the_interface_that_is_generated_for_it():
    files = {
        "api.yaml": """
            paths:
              /api/jobs/{name}:
                post: {operationId: run_job, tags: [batch-jobs]}
                get: {operationId: showJob, tags: [batch-jobs]}
        """,
        "client.yaml": "paths: {/remote: {put: {operationId: runJob, tags: [Remote]}}}",
        "Jobs.java": """
            import org.springframework.web.bind.annotation.RestController;
            import shop.api.BatchJobsApi;
            @RestController class Jobs implements BatchJobsApi {
              public void runJob(String name) { new ProcessBuilder(name); }  // expect: CWE-78
              public void showJob(Long name) { new ProcessBuilder("j " + name); }  // safe: CWE-78
              void own(String name) { new ProcessBuilder(name); }  // safe: CWE-78
            }
        """,
    }
    assert table(files) == {"POST /api/jobs/{name}": ("Jobs.runJob",), "GET /api/jobs/{name}": ("Jobs.showJob",)}
    labelled.check(files)
