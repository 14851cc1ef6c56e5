"""The real program, in a process of its own, on the example application."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.trees import write_tree

EXAMPLES = Path(__file__).parents[2] / "examples"
SHOP = EXAMPLES / "bookshop"


def python(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    return subprocess.run([sys.executable, *arguments], **options)


def test_the_examples_flaws_are_found_and_their_twins_are_not(tmp_path):
    audit = python("-m", "assay", "audit", SHOP, "--output", tmp_path / "report.json")
    assert (audit.returncode, audit.stderr) == (1, "")
    check = python(EXAMPLES / "check.py", tmp_path / "report.json")
    assert (check.returncode, check.stdout) == (0, "Found 6 of the 6 planted flaws, and 0 others.\n")


def test_only_the_run_object_varies():
    def report(seed, *flags):
        audit = python("-m", "assay", "audit", SHOP, "-f", "json", *flags, env=os.environ | {"PYTHONHASHSEED": seed})
        parsed = json.loads(audit.stdout)
        assert parsed["findings"]
        return json.dumps(parsed | {"run": None})

    assert report("1", "--jobs", "1") == report("2", "--jobs", "2", "--no-cache") == report("3")


def test_a_closed_pipe_keeps_the_exit_code():
    reader, writer = os.pipe()
    os.close(reader)
    audit = python("-m", "assay", "audit", SHOP, stdout=writer)
    os.close(writer)
    assert (audit.returncode, audit.stderr) == (1, "")


def test_the_audited_folder_is_not_imported(tmp_path):
    write_tree(tmp_path, {f"{name}.py": "raise SystemExit(9)\n" for name in ("typer", "msgspec", "tree_sitter")})
    assert python("-m", "assay", "audit", cwd=tmp_path).returncode == 0


def test_the_api_works_in_a_thread_of_a_script_with_no_main_guard(tmp_path):
    script = f"""
import sys, threading, assay
print("started")
thread = threading.Thread(target=lambda: print(assay.run_audit({str(SHOP)!r}).complete))
thread.start()
thread.join()
print([name for name in ("pydantic_ai", "sqlalchemy", "typer", "rich", "charset_normalizer") if name in sys.modules])
"""
    assert python(write_tree(tmp_path, {"script.py": script}) / "script.py").stdout == "started\nTrue\n[]\n"


def test_an_audit_without_a_model_loads_no_model_database_or_server_library():
    script = f"""
import sys, assay.cli.application
assay.cli.application.run(["audit", {str(SHOP)!r}, "-o", "sarif=/dev/null", "--fail-on", "low", "--no-cache"])
sys.exit(" ".join(name for name in ("pydantic", "pydantic_ai", "sqlalchemy", "mcp", "fastapi") if name in sys.modules))
"""
    assert python("-c", script).stderr == "\n"


def test_help_does_not_load_the_engine():
    script = (
        "import sys, assay.cli.application as a; a.run(['audit', '--help']); sys.exit('assay.engine' in sys.modules)"
    )
    shown = python("-c", script)
    assert (shown.returncode, "--fail-on" in shown.stdout) == (0, True)
