"""Input that travels in an error."""

from tests import labelled


def test_a_message_that_quotes_input_reaches_the_handler_that_shows_it():
    code = """
        from flask import Flask, request
        app = Flask(__name__)

        def known(name):
            if name not in ("a", "b"):
                raise ValueError(f"no such page: {name}")

        def present(name):
            if not name:
                raise ValueError("no name")

        def checked(name):
            known(name)

        def forgiving(name):
            try:
                known(name)
            except ValueError:
                pass

        @app.get("/a")
        def quoting():
            try:
                checked(request.args["n"])
            except ValueError as error:
                return f"<p>{error}</p>"  # expect: CWE-79

        @app.get("/other")
        def other_kind():
            try:
                checked(request.args["n"])
            except PermissionDenied as error:
                return f"<p>{error}</p>"  # safe: CWE-79

        @app.get("/b")
        def silent():
            try:
                present(request.args["n"])
                forgiving(request.args["n"])
                checked("c")
            except ValueError as error:
                return f"<p>{error}</p>"  # safe: CWE-79
    """
    (sink,) = [one for one in labelled.findings(labelled.check({"app.py": code})) if one.rule == "xss"]
    assert "leaves here in an error" in [step.note for step in sink.trace]


def test_an_error_of_the_projects_own_class():
    code = """
        import javax.servlet.http.*;
        class Unknown extends RuntimeException { Unknown(String message) { super(message); } }
        class Page extends HttpServlet {
            void find(String name) { if (!name.equals("home")) throw new Unknown("no page " + name); }
            protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                try { find(request.getParameter("n")); } catch (Unknown error) {
                    response.getWriter().print("<p>" + error.getMessage());  // expect: CWE-79
                }
                try { find("home"); } catch (Unknown error) {
                    response.getWriter().print("<p>" + error.getMessage());  // safe: CWE-79
                }
            }
        }
    """
    labelled.check({"Page.java": code})
