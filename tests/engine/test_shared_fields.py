"""Data that reaches a page or a sink through a record that many functions share."""

from assay.engine.solver import schedule
from tests import labelled

VIEW = """
    from flask import request
    from models import Channel

    def add():
        channel = Channel()
        channel.value = request.form["{name}"]
"""


def test_a_trace_starts_at_the_store_nearest_to_the_sink():
    files = {f"kinds/{name}/views.py": VIEW.format(name=name) for name in ("mail", "shell", "web")}
    files["models.py"] = "class Channel:\n    value = ''\n"
    files["kinds/shell/send.py"] = """
        import os
        from models import Channel

        def send(channel: Channel):
            os.system(channel.value)  # expect: CWE-78
    """
    (finding,) = (one for one in labelled.findings(labelled.check(files)) if one.rule == "command-injection")
    assert finding.trace[0].file == "kinds/shell/views.py"


def test_a_template_calls_the_methods_of_a_stored_record():
    labelled.check(
        {
            "app/Post.php": """
                <?php
                class Post extends \\Illuminate\\Database\\Eloquent\\Model {}
                trait Shown {
                    function rawBody() { return $this->body; }
                    function safeBody() { return htmlspecialchars($this->body); }
                }
                function show() { return view("post", ["post" => Post::find(1)]); }
            """,
            "resources/views/post.blade.php": """
                <p>{!! $post->rawBody() !!}</p> <!-- expect: CWE-79 -->
                <p>{!! $post->safeBody() !!}</p> <!-- safe: CWE-79 -->
            """,
        }
    )


def test_a_context_may_be_passed_by_keyword():
    labelled.check(
        {
            "views.py": """
                from django.shortcuts import render

                def page(request):
                    return render(request, "page.html", context={"name": request.GET["a"], "title": "Shop"})
            """,
            "templates/page.html": """
                {{ name|safe }} <!-- expect: CWE-79 -->
                {{ title|safe }} <!-- safe: CWE-79 -->
            """,
        }
    )


def test_settings_that_are_kept_by_name_stay_apart():
    code = """
        <?php
        class Settings {
            private $all = [];
            function set($name, $value) { $path = explode('.', $name); $this->all[$path[0]][$path[1]] = $value; }
            function get($name) { $path = explode('.', $name); return $this->all[$path[0]][$path[1]]; }
        }
        function first(Settings $settings) { $settings->set('site.title', $_POST['title']); }
        function second(Settings $settings) {
            unlink($settings->get('files.cache'));  // safe: CWE-22
            unlink($settings->get('site.title'));  // expect: CWE-22
            unlink($settings->get('files.logo'));  // expect: CWE-22
        }
        function third(Settings $settings) { $settings->set('files.logo', $_POST['logo']); }
    """
    labelled.check({"settings.php": code})


def test_late_data_is_followed_first_where_a_sink_waits(monkeypatch):
    monkeypatch.setattr(schedule, "REFRESH_ALLOWANCE", 100)
    idle = "".join(f"@app.get('/{n}')\ndef idle{n}(): last = kept[0] + kept[1] + kept[2]\n" for n in range(40))
    code = (
        f"import os\nfrom flask import Flask, request\napp = Flask(__name__)\nkept = []\n{idle}"
        "@app.get('/run')\ndef run(): os.system(kept[0])  # expect: CWE-78\n"
        "@app.get('/add')\ndef add(): kept.append(request.args['c'])\n"
    )
    facts = labelled.check({"app.py": code})
    assert any(spot.kind == "limit" for spot in facts.blind_spots)
