"""One set of flows, written in every language, so that none falls behind."""

import pytest

from tests import labelled

PROGRAMS = {
    "python": {
        "app.py": """
            import os
            from flask import Flask, request
            from jobs import Job, checked, launch, shout
            app = Flask(__name__)

            @app.get("/")
            def handle():
                name = request.args["name"]
                BODY
        """,
        "jobs.py": """
            import os
            def shout(text):
                return "echo " + text
            def launch(command):
                os.system(command)  LAUNCH
            def checked(text):
                if text not in ("uptime", "date"):
                    raise ValueError()
            class Job:
                def __init__(self, command, owner):
                    self.command = command
                    self.owner = owner
                def rename(self, owner):
                    self.owner = owner
        """,
    },
    "javascript": {
        "app.js": """
            const { exec } = require("child_process");
            const { Job, checked, launch, shout } = require("./jobs");
            require("express")().get("/", (req, res) => {
                let name = req.query.name;
                BODY
            });
        """,
        "jobs.js": """
            const { exec } = require("child_process");
            exports.shout = (text) => "echo " + text;
            exports.launch = (command) => exec(command);  LAUNCH
            exports.checked = (text) => { if (!["uptime", "date"].includes(text)) throw new Error(); };
            exports.Job = class {
                constructor(command, owner) { this.command = command; this.owner = owner; }
                rename(owner) { this.owner = owner; }
            };
        """,
    },
    "java": {
        "web/App.java": """
            package web;
            import java.util.*;
            import javax.servlet.http.*;
            import jobs.Job;
            public class App extends HttpServlet {
              protected void doGet(HttpServletRequest req, HttpServletResponse res) throws Exception {
                String name = req.getParameter("name");
                Runtime os = Runtime.getRuntime();
                BODY
              }
            }
        """,
        "jobs/Job.java": """
            package jobs;
            import java.util.List;
            public class Job {
              public String command, owner;
              public Job(String command, String owner) { this.command = command; this.owner = owner; }
              public void rename(String owner) { this.owner = owner; }
              public static String shout(String text) { return "echo " + text; }
              public static void launch(String command) throws Exception { Runtime.getRuntime().exec(command); }  LAUNCH
              public static void checked(String text) {
                if (!List.of("uptime", "date").contains(text)) throw new IllegalArgumentException();
              }
            }
        """,
    },
    "go": {
        "go.mod": "module example.com/app\n",
        "main.go": """
            package main
            import ("net/http"; "os/exec"; "strconv"; "example.com/app/jobs")
            func main() { http.HandleFunc("/", handle) }
            func handle(w http.ResponseWriter, r *http.Request) {
                name := r.FormValue("name")
                BODY
            }
        """,
        "jobs/jobs.go": """
            package jobs
            import "os/exec"
            type Job struct { Command, Owner string }
            func (j *Job) Rename(owner string) { j.Owner = owner }
            func Shout(text string) string { return "echo " + text }
            func Launch(command string) { exec.Command("sh", "-c", command) }  LAUNCH
            func Checked(text string) { if text != "uptime" && text != "date" { panic("no") } }
        """,
    },
    "php": {
        "index.php": """
                <?php
                require_once __DIR__ . '/jobs.php';
                function handle() {
                $name = $_GET['name'];
                BODY
                }
        """,
        "jobs.php": """
            <?php
            function shout($text) { return "echo " . $text; }
            function launch($command) { system($command); }  LAUNCH
            function checked($text) { if (!in_array($text, ['uptime', 'date'], true)) throw new Exception(); }
            class Job {
                public $command, $owner;
                function __construct($command, $owner) { $this->command = $command; $this->owner = $owner; }
                function rename($owner) { $this->owner = $owner; }
            }
        """,
    },
}
SINKS = {
    "python": "os.system({})",
    "javascript": "exec({});",
    "java": "os.exec({});",
    "go": 'exec.Command("sh", "-c", {})',
    "php": "system({});",
}

# For each flow, its lines in the order of PROGRAMS. `FLAW x` and `SAFE x` pass x to a shell.
FLOWS = {
    "a later assignment replaces the data": [
        ["FLAW name", 'name = "date"', "SAFE name"],
        ["FLAW name", 'name = "date";', "SAFE name"],
        ["FLAW name", 'name = "date";', "SAFE name"],
        ["FLAW name", 'name = "date"', "SAFE name"],
        ["FLAW $name", "$name = 'date';", "SAFE $name"],
    ],
    "a function in another file returns it": [
        ["FLAW shout(name)", 'SAFE shout("hello")'],
        ["FLAW shout(name)", 'SAFE shout("hello")'],
        ["FLAW Job.shout(name)", 'SAFE Job.shout("hello")'],
        ["FLAW jobs.Shout(name)", 'SAFE jobs.Shout("hello")'],
        ["FLAW shout($name)", "SAFE shout('hello')"],
    ],
    "fields are kept apart": [
        ['job = Job("date", name)', "SAFE job.command", "FLAW job.owner"],
        ['const job = new Job("date", name);', "SAFE job.command", "FLAW job.owner"],
        ['Job job = new Job("date", name);', "SAFE job.command", "FLAW job.owner"],
        ['job := &jobs.Job{Command: "date", Owner: name}', "SAFE job.Command", "FLAW job.Owner"],
        ["$job = new Job('date', $name);", "SAFE $job->command", "FLAW $job->owner"],
    ],
    "a method changes its object": [
        ['job = Job("date", "me")', "SAFE job.owner", "job.rename(name)", "FLAW job.owner"],
        ['const job = new Job("date", "me");', "SAFE job.owner", "job.rename(name);", "FLAW job.owner"],
        ['Job job = new Job("date", "me");', "SAFE job.owner", "job.rename(name);", "FLAW job.owner"],
        ['job := &jobs.Job{Owner: "me"}', "SAFE job.Owner", "job.Rename(name)", "FLAW job.Owner"],
        ["$job = new Job('date', 'me');", "SAFE $job->owner", "$job->rename($name);", "FLAW $job->owner"],
    ],
    "keys are kept apart": [
        ['m = {"a": "date"}', 'm["b"] = name', 'SAFE m["a"]', 'FLAW m["b"]'],
        ['const m = { a: "date" };', "m.b = name;", "SAFE m.a", "FLAW m.b"],
        ['var m = new HashMap<>(); m.put("a", "date");', 'm.put("b", name);', 'SAFE m.get("a")', 'FLAW m.get("b")'],
        ['m := map[string]string{"a": "date"}', 'm["b"] = name', 'SAFE m["a"]', 'FLAW m["b"]'],
        ["$m = ['a' => 'date'];", "$m['b'] = $name;", "SAFE $m['a']", "FLAW $m['b']"],
    ],
    "a branch that cannot run": [
        ['n = 6; c = "date"', "if n * 2 < 5: c = name", "SAFE c", "if n * 2 > 5: c = name", "FLAW c"],
        ['let n = 6, c = "date";', "if (n * 2 < 5) c = name;", "SAFE c", "if (n * 2 > 5) c = name;", "FLAW c"],
        ['int n = 6; String c = "date";', "if (n * 2 < 5) c = name;", "SAFE c", "if (n * 2 > 5) c = name;", "FLAW c"],
        ['n, c := 6, "date"', "if n*2 < 5 { c = name }", "SAFE c", "if n*2 > 5 { c = name }", "FLAW c"],
        ["$n = 6; $c = 'date';", "if ($n * 2 < 5) $c = $name;", "SAFE $c", "if ($n * 2 > 5) $c = $name;", "FLAW $c"],
    ],
    "a loop carries it to the next pass": [
        ['a = b = "date"', "while os.getpid():", "    FLAW a", "    a = b; b = name"],
        ['let a = "date", b = a;', "while (more()) {", "FLAW a", "a = b; b = name; }"],
        ['String a = "date", b = a;', "while (req.isSecure()) {", "FLAW a", "a = b; b = name; }"],
        ['a, b := "date", "date"', "for r.Close {", "FLAW a", "a = b; b = name }"],
        ["$a = $b = 'date';", "while (rand()) {", "FLAW $a", "$a = $b; $b = $name; }"],
    ],
    "an early exit guards what follows": [
        ["FLAW name", 'if name != "date": return ""', "SAFE name"],
        ["FLAW name", 'if (name !== "date") return;', "SAFE name"],
        ["FLAW name", 'if (!"date".equals(name)) return;', "SAFE name"],
        ["FLAW name", 'if name != "date" { return }', "SAFE name"],
        ["FLAW $name", "if ($name !== 'date') return;", "SAFE $name"],
    ],
    "a validator in another file throws": [
        ["FLAW name", "checked(name)", "SAFE name"],
        ["FLAW name", "checked(name);", "SAFE name"],
        ["FLAW name", "Job.checked(name);", "SAFE name"],
        ["FLAW name", "jobs.Checked(name)", "SAFE name"],
        ["FLAW $name", "checked($name);", "SAFE $name"],
    ],
    "a number carries nothing": [
        ['FLAW "sleep " + str(name)', 'SAFE "sleep " + str(int(name))'],
        ['SAFE "sleep " + parseInt(name)', 'FLAW "sleep " + String(name)'],
        ['FLAW "sleep " + String.valueOf(name)', 'SAFE "sleep " + Integer.parseInt(name)'],
        ["n, _ := strconv.Atoi(name)", 'SAFE "sleep " + strconv.Itoa(n)', 'FLAW "sleep " + string(name)'],
        ["SAFE 'sleep ' . (int) $name", "FLAW 'sleep ' . (string) $name"],
    ],
    "a closure captures it": [
        ["wrap = lambda text: text + name", 'FLAW wrap("echo ")', 'SAFE (lambda text: "date")(name)'],
        ["const wrap = (text) => text + name;", 'FLAW wrap("echo ")', 'SAFE ((text) => "date")(name)'],
        [
            'java.util.function.Supplier<String> wrap = () -> "echo " + name, fixed = () -> "date";',
            "FLAW wrap.get()",
            "SAFE fixed.get()",
        ],
        [
            "wrap := func(t string) string { return t + name }",
            'FLAW wrap("echo ")',
            'SAFE func() string { return "a" }()',
        ],
        ["$wrap = fn($text) => $text . $name;", "FLAW $wrap('echo ')", "SAFE (fn($text) => 'date')($name)"],
    ],
}
LAUNCHES = ["launch({})", "launch({});", "Job.launch({});", "jobs.Launch({})", "launch({});"]


def project(language, lines, launch=""):
    comment = "#" if language == "python" else "//"
    body = []
    for line in lines:
        word, _, operand = line.strip().partition(" ")
        if word in ("FLAW", "SAFE"):
            label = "expect" if word == "FLAW" else "safe"
            line = f"{line[: line.index(word)]}{SINKS[language].format(operand)}  {comment} {label}: CWE-78"
        body.append(line)
    mark = f"{comment} {launch}: CWE-78" if launch else ""
    joined = ("\n" + " " * 16).join(body)
    return {path: text.replace("BODY", joined).replace("LAUNCH", mark) for path, text in PROGRAMS[language].items()}


@pytest.mark.parametrize("language", PROGRAMS)
@pytest.mark.parametrize("flow", FLOWS)
def test_flow(flow, language):
    labelled.check(project(language, FLOWS[flow][list(PROGRAMS).index(language)]))


@pytest.mark.parametrize("language", PROGRAMS)
def test_a_sink_in_another_file_is_reported_once_with_its_trace(language):
    launch = LAUNCHES[list(PROGRAMS).index(language)]
    tainted, constant = launch.format("$name" if language == "php" else "name"), launch.format('"date"')
    labelled.check(project(language, [constant], "safe"))
    facts = labelled.check(project(language, [constant, tainted, tainted], "expect"))
    (found,) = [sink for sink in facts.sinks if sink.rule == "command-injection"]
    first, *_, last = found.trace
    assert (first.role, last.role) == ("source", "sink")
    assert "name" in first.code
    assert first.file != last.file == found.file
