"""Methods that run where no call is written."""

from tests import labelled


def test_subscripts_loops_and_missing_fields():
    code = """
        import os
        from flask import request

        class Form:
            shell = "sh"
            def __getitem__(self, name): return request.form[name]
            def __getattr__(self, name): return request.form[name]
            def __iter__(self): yield request.form["all"]

        class Fixed:
            def __getitem__(self, name): return "date"
            def __iter__(self): yield "date"

        def handle():
            os.system(Form()["a"])  # expect: CWE-78
            os.system(Form().a)  # expect: CWE-78
            os.system(Form().shell)  # safe: CWE-78
            os.system(Fixed()[request.form["a"]])  # safe: CWE-78
            for command in Form():
                os.system(command)  # expect: CWE-78
            for command in Fixed():
                os.system(command)  # safe: CWE-78
    """
    labelled.check({"app.py": code})


def test_stores():
    code = """
        import os
        from flask import request

        class Job:
            @property
            def command(self): return self._command
            @command.setter
            def command(self, text): self._command = "nice " + text
            @property
            def folder(self): return "/"
            @folder.setter
            def folder(self, name): os.system("ls " + name)  # safe: CWE-78
            def __setitem__(self, name, text): os.system(text)  # expect: CWE-78
            def start(self): os.system(self._command)  # expect: CWE-78

        def handle():
            job = Job()
            job.command = job["first"] = request.form["a"]
            job.folder = "/srv"
            job.start()
    """
    labelled.check({"app.py": code})


def test_a_getter_of_any_field_is_told_which():
    code = """
        <?php
        class Input {
            public $home = '/srv';
            function __get($name) { return $name === 'version' ? '1' : $_GET[$name]; }
        }
        $input = new Input;
        unlink($input->file);  // expect: CWE-22
        unlink($input->version);  // safe: CWE-22
        unlink($input->home);  // safe: CWE-22
    """
    labelled.check({"delete.php": code})


def test_a_framework_may_loop_over_an_object_that_the_project_loops_over_too():
    code = """
        from flask import Flask, Response, request
        app = Flask(__name__)

        class Stream:
            def __init__(self, path): self.path = path
            def __iter__(self): yield open(self.path).read()  # expect: CWE-22

        for piece in Stream("README"):
            print(piece)

        @app.get("/")
        def download(): return Response(Stream(request.args["f"]))
    """
    labelled.check({"app.py": code})
