"""Ways of writing that once hid a flow, or a route's path."""

import pytest

from tests import labelled

JAVA = """
import java.io.*;
import javax.inject.Provider;
import org.springframework.web.bind.annotation.GetMapping;
"""
APPLICATIONS = {
    "an enum's constant with a body": """
        class App {
            enum Step {
                READ { void on(String name) { new FileReader(name); } }, // expect: CWE-22
                PEEK { void on(String name) { new FileReader(new File(name).getName()); } }; // safe: CWE-22
                abstract void on(String name);
            }
            @GetMapping void run(Step step, String name) { step.on(name); }
        }""",
    "what a provider gives": """
        class Notes { void read(String name) { new FileReader(name); } } // expect: CWE-22
        class Logs { void read(String name) { new FileReader(name); } } // safe: CWE-22
        class Mail { void read(String name) {} }
        class News { void read(String name) {} }
        class App { Provider<Notes> notes; @GetMapping void show(String name) { notes.get().read(name); } }""",
}
LIBRARIES = {
    "the rest of a list, found to be empty": """
        exports.put = function put(target, [key, ...deeper], value) {
          if (deeper.length) return put(target[key], deeper, value);
          target[key] = value; // expect: CWE-1321
        };
        exports.guarded = function guarded(target, [key, ...deeper], value) {
          if (["__proto__", "constructor", "prototype"].includes(key)) return;
          if (deeper.length) return guarded(target[key], deeper, value);
          target[key] = value; // safe: CWE-1321
        };""",
    "the keys of a Map": """
        const { exec } = require("child_process");
        exports.unset = (options) => options.forEach((value, key) => exec("unset " + key)); // expect: CWE-78
        exports.count = (options) => options.forEach((value, index) => exec("echo " + index)); // safe: CWE-78""",
    "methods with computed names": """
        const { exec } = require("child_process");
        function Image() { this.options = []; this.quality = 80; }
        ["crop", "size"].forEach((name) => {
          Image.prototype[name] = function (value) { this.options.push("-" + name, value); };
        });
        Image.prototype.save = function () { exec("convert " + this.options.join(" ")); }; // expect: CWE-78
        Image.prototype.pack = function () { exec("convert -quality " + this.quality); }; // safe: CWE-78
        module.exports = Image;""",
}


@pytest.mark.parametrize("name", APPLICATIONS)
def test_java(name):
    labelled.check({"App.java": JAVA + APPLICATIONS[name]})


@pytest.mark.parametrize("name", LIBRARIES)
def test_javascript(name):
    labelled.check({"index.js": LIBRARIES[name]}, "library")


VIEWS = {
    "a named form": 'String show(@ModelAttribute("note") Draft draft) { return "page"; }',
    "a form named after its class": 'String show(Note note) { return "page"; }',
    "a plain map": 'String show(Draft draft, Map<String, Object> model) { model.put("note", draft); return "page"; }',
    "a view named later": """ModelAndView show(Draft draft) {
        ModelAndView view = new ModelAndView();
        view.setViewName("page");
        view.getModel().put("note", draft);
        return view;
    }""",
    "a flash attribute": """String save(Draft draft, RedirectAttributes next) {
        next.addFlashAttribute("note", draft);
        return "redirect:/";
    }
    @GetMapping String show() { return "page"; }""",
}


@pytest.mark.parametrize("name", VIEWS)
def test_what_spring_shows_in_a_view(name):
    imports = ("bind.annotation.*", "servlet.ModelAndView", "servlet.mvc.support.RedirectAttributes")
    head = "".join(f"import org.springframework.web.{one};" for one in imports)
    page = """
        <p th:utext="${note.text}"></p> <!-- expect: CWE-79 -->
        <p th:text="${note.text}"></p> <!-- safe: CWE-79 -->
        <p th:utext="${footer}"></p> <!-- safe: CWE-79 -->
    """
    labelled.check({"App.java": f"{head} class App {{ @GetMapping {VIEWS[name]} }}", "templates/page.html": page})


def routes(files):
    return {f"{entry.method} {entry.route}" for entry in labelled.analyse(files).entry_points}


def test_a_view_set_gives_its_path_to_its_further_actions():
    source = """
        from rest_framework import decorators, routers, viewsets

        class Books(viewsets.ViewSet):
            @decorators.action(detail=True, methods=["post"])
            def lend(self, request, pk):
                return None

            @decorators.action(detail=False, url_path="new")
            def recent(self, request):
                return None

        routers.DefaultRouter().register("books", Books)
    """
    assert routes({"urls.py": source}) == {"POST /books/{pk}/lend", "GET /books/new"}


def test_a_mounted_koa_application_is_under_its_prefix():
    source = """
        const Koa = require("koa"), Router = require("@koa/router"), mount = require("koa-mount");
        const site = new Koa(), api = new Koa(), books = new Router();
        books.get("/books", (ctx) => { ctx.body = []; });
        api.use(books.routes());
        site.use(mount("/api", api));
    """
    assert routes({"app.js": source}) == {"GET /api/books"}
