import pytest

from tests.labelled import check, findings


def test_a_shared_runner_is_shown_at_the_callers_that_build_its_statements():
    source = """
        import sqlite3
        from flask import request
        def run(statement, values=()):
            return sqlite3.connect("shop").execute(statement, values)  # safe: CWE-89
        def by_name():
            run(f"SELECT a FROM t WHERE name = '{request.args['name']}'")  # expect: CWE-89
        def by_kind():
            run("SELECT a FROM t WHERE kind = " + request.args["kind"])  # expect: CWE-89
        def by_size():
            run("SELECT a FROM t WHERE size = ?", [request.args["size"]])  # safe: CWE-89
    """
    first, _ = (one for one in findings(check({"app.py": source})) if one.rule == "sql-injection")
    assert [step.line for step in first.trace] == [6, 4, 6]


def test_a_function_that_builds_its_own_command_is_at_fault():
    source = """
        import os
        from flask import request
        def ping(host):
            os.system("ping " + host)  # expect: CWE-78
        def first():
            ping(request.args["a"] + ".test")  # safe: CWE-78
        def second():
            ping(request.args["b"])  # safe: CWE-78
    """
    check({"app.py": source})


def test_markup_is_shown_where_each_piece_is_built():
    source = """
        from django.http import HttpResponse
        def page(request):
            body = "<html>"
            given = dict((name, request.GET[name]) for name in ("a", "b"))
            if request.GET["mode"]:
                body += "<b>%s</b>" % given["a"]  # expect: CWE-79
            else:
                body += "<i>" + given["b"] + "</i>"  # expect: CWE-79
            return HttpResponse(body)  # safe: CWE-79
    """
    check({"views.py": source})


def test_outputs_that_are_raw_for_one_reason_are_one_finding():
    source = """
        import jinja2
        from flask import request
        pages = jinja2.Environment(loader=jinja2.FileSystemLoader("templates"))
        def show():
            return pages.get_template("page.html").render(a=request.args["a"], b=request.args["b"])
    """
    page = """
        <p>{{ a }}</p> {# expect: CWE-79 #}
        <p>{{ b }}</p> {# safe: CWE-79 #}
        <p>{{ a|safe }} {{ b|safe }}</p> {# expect: CWE-79 #}
    """
    first, second = findings(check({"app.py": source, "templates/page.html": page}))
    assert first.reason.endswith("Likewise on line 2.")
    assert second.line == 3


def test_a_function_is_found_by_name_among_many_modules():
    plugins = {f"jobs/job{n}.py": "".join(f"def do_{n}_{m}(text): pass\n" for m in range(3)) for n in range(12)}
    main = """
        from importlib import import_module
        from flask import request
        def run(job, step):
            getattr(import_module(f"jobs.{job}"), f"do_{step}")(request.args["text"])
    """
    check({"main.py": main, "jobs/last.py": "def do_it(text): eval(text)  # expect: CWE-94", **plugins})


def test_a_computed_content_type_may_be_that_of_a_page():
    source = """
        from http.server import BaseHTTPRequestHandler
        from kinds import APPLICATION_JSON, kind_of
        class Pages(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_header("Content-Type", kind_of(self))
                self.wfile.write(f"<p>{self.path}</p>".encode())  # expect: CWE-79
            def do_POST(self):
                self.send_header("Content-Type", APPLICATION_JSON)
                self.wfile.write(f"<p>{self.path}</p>".encode())  # safe: CWE-79
    """
    check({"app.py": source})


def test_markup_is_shown_in_each_function_that_a_dispatcher_calls():
    source = """
        from django.http import HttpResponse
        def greet(request):
            return "<b>" + request.GET["name"] + "</b>"  # expect: CWE-79
        def search(request):
            return f"<i>{request.GET['term']}</i>"  # expect: CWE-79
        PAGES = {"greet": greet, "search": search}
        def page(request):
            return HttpResponse(PAGES[request.GET["page"]](request))  # safe: CWE-79
    """
    check({"views.py": source})


DISPATCHED = """
    import sqlite3
    from html import escape
    from django.http import HttpResponse
    def echo(request):
        text = request.GET["text"]
        return text  # expect: CWE-79
    def quote(request):
        return escape(request.GET["text"])  # safe: CWE-79
    def count(request):
        try:
            sqlite3.connect("shop").execute("SELECT 1")
        except sqlite3.Error as error:
            return str(error)  # expect: CWE-209
        return "<b>Done</b>"
    PAGES = {"echo": echo, "quote": quote, "count": count}
    def page(request):
        body = PAGES[request.GET["page"]](request)
        return HttpResponse(SENT)
"""


@pytest.mark.parametrize("sent", ["body", '"<main>" + body + "</main>"'], ids=["as it is", "in a layout"])
def test_raw_input_and_errors_are_shown_at_the_return_of_a_dispatched_handler(sent):
    check({"views.py": DISPATCHED.replace("SENT", sent)})


def test_a_handler_is_not_at_fault_if_its_dispatcher_escapes():
    check({"views.py": DISPATCHED.replace("SENT", "escape(body)").replace("expect: CWE-79", "safe: CWE-79")})


def test_a_dispatchers_own_error_stays_with_it_and_is_shown_once():
    source = DISPATCHED[: DISPATCHED.index("    def page")]
    source += """
    def page(request):
        try:
            body = PAGES[request.GET["page"]](request)
        except Exception as problem:
            body = str(problem)
        if request.GET["brief"]:
            return HttpResponse(body, status=500)  # expect: CWE-209
        return HttpResponse(body)  # safe: CWE-209
    """
    check({"views.py": source})


def test_the_forms_of_a_getter_are_not_taken_for_handlers():
    source = """
        from django.http import HttpResponse
        def from_query(request):
            return request.GET["name"]  # safe: CWE-79
        def from_form(request):
            return request.POST["name"]  # safe: CWE-79
        READERS = {"GET": from_query, "POST": from_form}
        def page(request):
            return HttpResponse("<b>" + READERS[request.method](request) + "</b>")  # expect: CWE-79
    """
    check({"views.py": source})
