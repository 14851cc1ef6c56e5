"""The real program, on input that breaks the parsers and on a machine that is short of something."""

import json
import os
import resource
import subprocess
import sys

import pytest

from tests.trees import write_tree

FLAWED = {"index.php": "<?php\nsystem($_GET['a']);\n"}


def start(root, *flags, **options):
    command = [sys.executable, "-m", "assay", "audit", root, "--format", "json", *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def report_of(process):
    output, errors = process.communicate(timeout=120)
    assert "Traceback" not in errors
    report = json.loads(output)
    assert (process.returncode, [(one["file"], one["line"]) for one in report["findings"]]) == (1, [("index.php", 2)])
    return report


def test_files_that_break_a_parser_are_listed_and_cost_no_other(tmp_path):
    files = {
        "bundle.js": "var a=f(1);" * 950_000,
        "comments.js": "/* " * 2_000,
        "indented.py": "".join(" " * level + "if a:\n" for level in range(520)) + " " * 520 + "x = 's'\n",
        "Nested.java": "class A { int x = " + "f(" * 10_000 + ")" * 10_000 + "; }",
    }
    coverage = report_of(start(write_tree(tmp_path, FLAWED | files)))["coverage"]
    skipped = {file["path"]: file["reason"] for file in coverage["files_skipped"]}
    # Whether the grammar survives this one depends on its version.
    assert skipped.pop("indented.py") in ("crashed", "not-parsed")
    assert skipped == {"bundle.js": "minified", "comments.js": "not-parsed", "Nested.java": "not-parsed"}


def test_a_disk_that_takes_no_more_leaves_the_report_and_no_litter(tmp_path, isolated_user):
    process = start(write_tree(tmp_path, FLAWED), preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert report_of(process)["complete"]
    assert [file for file in isolated_user.rglob("*") if file.is_file()] == []


def test_two_audits_at_once_leave_a_sound_cache(tmp_path):
    write_tree(tmp_path, FLAWED)
    for process in [start(tmp_path), start(tmp_path)]:
        report_of(process)
    assert report_of(start(tmp_path))["run"]["files_cached"] == 1


@pytest.mark.parametrize("stream", ["<", ">", "2>"])
def test_a_closed_stream_keeps_the_exit_code(tmp_path, stream):
    command = ["sh", "-c", f'"$0" -m assay audit "$1" {stream}&-', sys.executable, write_tree(tmp_path, FLAWED)]
    audit = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (audit.returncode, audit.stderr) == (1, "")


def test_an_audit_needs_nothing_that_windows_lacks(tmp_path):
    program = """
import os, signal, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
for name in ("fork", "getuid", "killpg", "mkfifo", "O_NOFOLLOW", "O_NONBLOCK", "sched_getaffinity", "setsid"):
    vars(os).pop(name, None)
from assay.cli import main
main()
"""
    command = [sys.executable, "-c", program, "audit", write_tree(tmp_path, FLAWED), "--format", "json"]
    assert report_of(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))["complete"]


@pytest.mark.parametrize("asked", ["--help", "audit -h", "team delegate --help", "--version"])
def test_help_on_a_full_disk_names_the_cause(tmp_path, asked):
    with open(tmp_path / "help.txt", "w") as file:
        ran = subprocess.run(
            [sys.executable, "-m", "assay", *asked.split()],
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        )
    assert (ran.returncode, ran.stderr) == (2, "assay: error: cannot write to standard output: File too large\n")


@pytest.mark.parametrize(("settings", "flags"), [('exclude = ["caf\u00e9/"]', ()), ("", ("--exclude", "caf?/"))])
def test_a_pattern_that_is_not_ascii_matches_in_the_c_locale(tmp_path, settings, flags):
    write_tree(tmp_path, FLAWED | {"caf\u00e9/index.php": FLAWED["index.php"], "assay.toml": settings})
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    skipped = report_of(start(tmp_path, *flags, env=os.environ | locale))["coverage"]["files_skipped"]
    assert [(each["path"], each["reason"]) for each in skipped] == [("caf\u00e9/", "excluded")]
