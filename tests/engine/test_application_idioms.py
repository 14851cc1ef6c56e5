"""How large applications declare their handlers and hand data around, each flaw beside its safe twin."""

from tests import labelled


def routes(facts):
    return {f"{row.method} {row.route}": (row.handler, *row.authentication) for row in facts.entry_points}


def test_laravel_names_are_relative_to_their_group():
    controller = """
        <?php
        namespace App\\Http\\%s;
        class ShowController { public function show($id) { system($id); } // %s: CWE-78
        }
    """
    facts = labelled.check({
        "bootstrap/app.php": r"""
            <?php
            use Illuminate\Foundation\Application;
            use Illuminate\Foundation\Configuration\Middleware;
            Application::configure()->withMiddleware(function (Middleware $all) { $all->group('api', ['auth:api']); });
        """,
        "routes/api.php": r"""
            <?php
            use Illuminate\Support\Facades\Route;
            Route::group(['namespace' => 'App\Http\Tags'], function () {
                Route::get('tags/{id}', ['uses' => 'ShowController@show', 'as' => 'show']);
            });
        """,
        "app/Http/Bills/ShowController.php": controller % ("Bills", "safe"),
        "app/Http/Tags/ShowController.php": controller % ("Tags", "expect"),
    })  # fmt: skip
    assert routes(facts) == {"GET /tags/{id}": ("ShowController.show", "'auth:api'")}


def test_a_trait_reads_the_request_that_uses_it():
    labelled.check({"Form.php": r"""
        <?php
        use Illuminate\Foundation\Http\FormRequest;
        trait Converts {
            abstract public function get($key);
            abstract public function integer($key);
            public function run() {
                system($this->get("name")); // expect: CWE-78
                system($this->integer("id")); // safe: CWE-78
            }
        }
        class Form extends FormRequest { use Converts; }
    """})  # fmt: skip


def test_router_functions_are_routes():
    facts = labelled.check({"Posts.java": """
        import org.springframework.web.reactive.function.server.*;
        import reactor.core.publisher.Mono;
        class Posts {
            RouterFunction<ServerResponse> all() {
                return RouterFunctions.route().GET("/posts/{name}", this::show).POST("/posts", json(), request -> {
                    Runtime.getRuntime().exec(request.pathVariable("name")); // expect: CWE-78
                    return null;
                }).build();
            }
            Mono<ServerResponse> show(ServerRequest request) {
                try { return load(); } catch (Exception e) {
                    ServerResponse.ok().bodyValue(e.getMessage()); // expect: CWE-209
                    return Mono.error(e).flatMap(post -> ServerResponse.ok().bodyValue(post)); // safe: CWE-209
                }
            }
        }
    """})  # fmt: skip
    assert sorted(routes(facts)) == ["GET /posts/{name}", "POST /posts"]


def test_services_behind_a_gateway_or_connect():
    labelled.check({"main.go": """
        package main
        import (
            "context"; "os"; "connectrpc.com/connect"; "github.com/grpc-ecosystem/grpc-gateway/v2/runtime"
            pb "example.com/gen"; "example.com/gen/filesconnect"
        )
        type files struct{}
        type notes struct{}
        func (f *files) Remove(ctx context.Context, in *pb.RemoveRequest) { os.Remove(in.Path) } // expect: CWE-22
        func (f *files) Sweep(ctx context.Context, path string) { os.Remove(path) } // safe: CWE-22
        func (n *notes) Drop(ctx context.Context, in *connect.Request[pb.Note]) {
            os.Remove(in.Msg.Path) // expect: CWE-22
        }
        func main() {
            pb.RegisterFilesHandlerServer(context.Background(), runtime.NewServeMux(), &files{})
            filesconnect.NewNotesHandler(&notes{})
        }
    """})  # fmt: skip


def test_koa_input_that_middleware_has_validated():
    labelled.check({"app.js": """
        const Router = require("@koa/router"), { execSync } = require("child_process");
        const validate = (schema) => (ctx, next) => {
          ctx.input = { ...schema.parse(ctx.request) };
          ctx.tool = "ls";
          return next();
        };
        new Router().post("/list", validate(listing), (ctx) => {
          execSync("ls " + ctx.input.body.folder); // expect: CWE-78
          execSync(ctx.tool); // safe: CWE-78
        });
    """})  # fmt: skip


def test_redirects_that_cannot_leave_the_site():
    labelled.check({"app.js": """
        const Koa = require("koa");
        new Koa().use((ctx) => {
          ctx.redirect(`https://www.${ctx.headers.host}${ctx.path}`); // safe: CWE-601
          ctx.redirect(`https://www.${ctx.query.host}${ctx.path}`); // expect: CWE-601
          const url = new URL("https://example.com");
          url.pathname = ctx.path;
          url.search = ctx.search;
          ctx.redirect(url.toString()); // safe: CWE-601
          url.host = ctx.query.host;
          ctx.redirect(url.toString()); // expect: CWE-601
        });
    """})  # fmt: skip


def test_an_error_about_the_input_is_meant_for_its_sender():
    labelled.check({"app.js": """
        const Koa = require("koa"), { ValidationError } = require("sequelize");
        new Koa().use(async (ctx, next) => {
          try { await next(); } catch (err) {
            if (err instanceof ValidationError) ctx.body = { error: err.message }; // safe: CWE-209
            else ctx.body = { error: err.message }; // expect: CWE-209
          }
        });
    """})  # fmt: skip


def test_a_path_check_behind_two_helpers():
    labelled.check({"Files.java": """
        import java.nio.file.*;
        class Store {
            static void confine(Path root, Path path) { if (!path.normalize().startsWith(root)) throw new Error(); }
            static void check(String root, String path) { confine(Paths.get(root), Paths.get(path)); }
            void read(javax.servlet.http.HttpServletRequest request) throws Exception {
                String path = request.getParameter("path");
                new java.io.FileInputStream(path); // expect: CWE-22
                check("/srv", path);
                new java.io.FileInputStream(path); // safe: CWE-22
            }
        }
    """})  # fmt: skip


def test_twig_json_in_a_script_and_mapped_lists():
    labelled.check({
        "Page.php": """
            <?php
            function show() { return view('page', ['place' => $_GET['p'], 'words' => explode(' ', $_GET['q'])]); }
        """,
        "resources/views/page.twig": """
            <script>var place = {{ place|json_encode|raw }};</script> {# safe: CWE-79 #}
            <p>{{ place|json_encode|raw }}</p> {# expect: CWE-79 #}
            <p>{{ words|map(word => '<b>' ~ word|escape ~ '</b>')|join(' ')|raw }}</p> {# safe: CWE-79 #}
            <p>{{ words|map(word => '<b>' ~ word ~ '</b>')|join(' ')|raw }}</p> {# expect: CWE-79 #}
        """,
    })  # fmt: skip


def test_a_translation_holds_only_its_arguments():
    labelled.check({"Note.vue": """
        <template>
          <p v-html="done"></p> <!-- safe: CWE-79 -->
          <p v-html="greeting"></p> <!-- expect: CWE-79 -->
        </template>
        <script>
        export default { methods: { load() {
          this.name = this.$route.query.name;
          this.done = this.$t("done");
          this.greeting = this.$t("hello", { name: this.name });
        } } };
        </script>
    """})  # fmt: skip


def test_a_model_builds_its_own_address():
    labelled.check({"views.py": """
        from django.shortcuts import redirect

        def add(request, form):
            device = request.POST["device"]
            redirect(device.get_absolute_url())  # safe: CWE-601
            redirect(device.homepage)  # expect: CWE-601
    """})  # fmt: skip


def test_a_shared_layout_does_not_show_every_variable():
    views = "".join(
        f"def view{n}(request):\n    return render(request, 'base.html', {{'q{n}': request.GET['q']}})\n"
        for n in range(60)
    )
    labelled.check({
        "views.py": "from django.shortcuts import render\n" + views,
        "templates/base.html": """
            <p>{{ q0|safe }}</p> {# expect: CWE-79 #}
            <p>{{ config.BANNER|safe }}</p> {# safe: CWE-79 #}
        """,
    })  # fmt: skip


def test_a_much_used_check_covers_all_that_it_is_given():
    earlier = "".join(f"    is_local({{'k{n}': request.GET['q']}})\n" for n in range(60))
    labelled.check({"views.py": f"""from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
def is_local(url):
    return url_has_allowed_host_and_scheme(url, None)
def view(request):
{earlier}    url = (request.POST if request.method == "POST" else request.GET).get("next")
    if is_local(url):
        return redirect(url)  # safe: CWE-601
    return redirect(url)  # expect: CWE-601
"""})  # fmt: skip


def test_a_list_of_numbers_that_the_framework_validates():
    labelled.check({"app.py": """
        import os
        from typing import Annotated
        from fastapi import Depends, FastAPI, Query
        app = FastAPI()

        def paging(limit: int = 10):
            os.system(f"head -{limit}")  # safe: CWE-78

        @app.get("/")
        def stop(ids: Annotated[list[int] | None, Query()], names: list[str], page=Depends(paging)):
            os.system(f"kill {ids[0]}")  # safe: CWE-78
            os.system(f"killall {names[0]}")  # expect: CWE-78
    """})  # fmt: skip


def test_a_record_that_a_number_picks_is_not_a_requests_text():
    labelled.check({
        "views.py": """
            from django.shortcuts import render
            from .models import Place
            def show(request):
                place = Place.objects.first() or int(request.GET["n"])
                return render(request, "map.html", {"place": place, "zoom": request.GET["zoom"]})
        """,
        "models.py": "from django.db import models\nclass Place(models.Model): ...",
        "templates/map.html": """
            <script>var place = {{ place }};</script> {# safe: CWE-79 #}
            <script>var zoom = {{ zoom }};</script> {# expect: CWE-79 #}
        """,
    })  # fmt: skip
