import os
import stat
import subprocess
import sys

import msgspec
import pytest

from assay.config import Settings
from assay.engine import processes
from assay.engine.intake import cache, pool
from assay.engine.intake.scan import scan
from assay.errors import UsageError
from assay.events import Progress
from assay.workspace import Workspace
from tests.trees import write_tree

FILES = {"a.py": "import os\r\nos.system('ls')\r\n", "b/c.js": "run(1);\n"}

# A worker whose Python lowering misbehaves on files of certain names.
FAULTY_WORKER = """
import os, sys, time, types
sys.path[:] = sys.argv[1:]
from assay.engine import languages
from assay.engine.intake.worker import main
real = languages.load("python").lower
faults = {"dies.py": os.abort, "hangs.py": lambda: time.sleep(600), "raises.py": lambda: {}["secret"],
          "greedy.py": lambda: bytes(3 << 30), "prints.py": lambda: os.write(1, b"noise")}
def lower(path, text):
    faults.get(path, int)()
    return real(path, text)
languages.load = lambda name: types.SimpleNamespace(lower=lower)
main()
"""


def scanned(root, files=None, cache_folder=None, **settings):
    return scan(Workspace(write_tree(root, files or {})), Settings(**settings), cache_folder)


def outcome(result):
    return [module.path for module in result.modules], {file.path: file.reason for file in result.skipped}


def test_modules_carry_their_normalised_source(tmp_path):
    events = []
    result = scan(Workspace(write_tree(tmp_path, FILES)), Settings(), notify=events.append)
    assert [(module.path, module.language, module.source) for module in result.modules] == [
        ("a.py", "python", b"import os\nos.system('ls')\n"),
        ("b/c.js", "javascript", b"run(1);\n"),
    ]
    assert events[-1] == Progress("parsing", 2, 2)


def test_the_number_of_workers_changes_nothing(tmp_path):
    write_tree(tmp_path, {f"m{n}.py": f"value = call({n})\n" * 500 for n in range(40)})
    one, three = (scanned(tmp_path, jobs=jobs).modules for jobs in (1, 3))
    assert len(one) == 40
    assert msgspec.msgpack.encode(one) == msgspec.msgpack.encode(three)


def test_a_file_that_breaks_its_worker_costs_that_file_only(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_BOOTSTRAP", FAULTY_WORKER)
    result = scanned(tmp_path, dict.fromkeys(["a.py", "dies.py", "prints.py", "raises.py", "z.py"], "x = 1\n"))
    assert outcome(result) == (["a.py", "prints.py", "z.py"], {"dies.py": "crashed", "raises.py": "crashed"})
    assert result.skipped[1].detail == "KeyError while parsing"


def test_a_worker_that_hangs_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_BOOTSTRAP", FAULTY_WORKER)
    monkeypatch.setattr(pool, "DEADLINE_SECONDS", 4)
    result = scanned(tmp_path, dict.fromkeys(["a.py", "hangs.py", "z.py"], "x = 1\n"))
    assert outcome(result) == (["a.py", "z.py"], {"hangs.py": "timed-out"})


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_worker_has_a_memory_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_BOOTSTRAP", FAULTY_WORKER)
    assert scanned(tmp_path, {"greedy.py": "x = 1\n"}).skipped[0].detail == "MemoryError while parsing"


def test_deep_and_broken_files_are_listed_and_long_ones_are_not(tmp_path):
    files = {
        "deep.py": "x = " + "[" * 30_000 + "]" * 30_000,
        "junk.js": "@@@ ]]] ### )))\n" * 20,
        "long.py": "x = " + " + ".join(["a"] * 5_000),
        "typo.py": "import os\n" * 10 + "def f(:\n    pass\n",
    }
    result = scanned(tmp_path, files)
    assert outcome(result) == (["long.py", "typo.py"], {"deep.py": "not-parsed", "junk.js": "not-parsed"})
    assert result.modules[1].errors


def test_workers_import_nothing_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_tree(tmp_path, {"msgspec.py": "raise SystemExit\n"}))
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    assert outcome(scanned(tmp_path)) == (["msgspec.py"], {})


def test_the_cache_serves_unchanged_files_only(tmp_path):
    root, folder = tmp_path / "root", tmp_path / "cache"
    cold, warm = scanned(root, FILES, folder), scanned(root, None, folder)
    assert (cold.files_cached, warm.files_cached) == (0, 2)
    assert msgspec.msgpack.encode(warm.modules) == msgspec.msgpack.encode(cold.modules)
    edited = scanned(root, {"a.py": "y = 2\n"}, folder)
    assert (edited.files_cached, edited.modules[0].names) == (1, ["y"])
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_an_edit_that_keeps_size_and_date_is_seen(tmp_path):
    root, folder = tmp_path / "root", tmp_path / "cache"
    scanned(root, {"a.py": "x = 1\n"}, folder)
    before = (root / "a.py").stat()
    (root / "a.py").write_text("y = 1\n")
    os.utime(root / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert scanned(root, None, folder).modules[0].names == ["y"]


def test_a_rerun_starts_no_process_even_for_a_file_that_did_not_parse(tmp_path, monkeypatch):
    root, folder = tmp_path / "root", tmp_path / "cache"
    cold = scanned(root, FILES | {"junk.js": "@@@ ]]] ### )))\n" * 20}, folder)
    monkeypatch.setattr(processes, "_BOOTSTRAP", "raise SystemExit(7)")
    assert outcome(scanned(root, None, folder)) == outcome(cold) == (["a.py", "b/c.js"], {"junk.js": "not-parsed"})


def test_a_crash_is_not_remembered(tmp_path, monkeypatch):
    root, folder = tmp_path / "root", tmp_path / "cache"
    with monkeypatch.context() as faulty:
        faulty.setattr(processes, "_BOOTSTRAP", FAULTY_WORKER)
        assert outcome(scanned(root, {"dies.py": "x = 1\n"}, folder)) == ([], {"dies.py": "crashed"})
    assert outcome(scanned(root, None, folder)) == (["dies.py"], {})


def test_a_worker_that_cannot_start_is_one_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_BOOTSTRAP", "raise SystemExit(7)")
    with pytest.raises(UsageError, match="cannot start a process to parse in: exit code 7"):
        scanned(tmp_path, FILES)


def test_a_worker_that_is_refused_its_stack_names_the_limit(tmp_path, monkeypatch):
    too_large = "import assay.engine.intake.worker as worker; worker._STACK_BYTES = 1 << 50; worker.main()"
    monkeypatch.setattr(
        processes, "_BOOTSTRAP", processes._BOOTSTRAP.replace("from MODULE import main; main()", too_large)
    )
    with pytest.raises(UsageError, match="a limit on memory or threads"):
        scanned(tmp_path, FILES)


def test_what_python_prints_as_it_starts_is_no_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "_BOOTSTRAP", "print('Hello', end='', flush=True); " + processes._BOOTSTRAP)
    assert outcome(scanned(tmp_path, FILES)) == (["a.py", "b/c.js"], {})


def test_the_caller_learns_the_languages_before_the_wait(tmp_path):
    events = []
    scan(Workspace(write_tree(tmp_path, FILES)), Settings(), notify=events.append, meanwhile=events.append)
    assert [source.language for source in events[-3]] == ["python", "javascript"]
    assert events[-2:] == [Progress("parsing", 1, 2), Progress("parsing", 2, 2)]


def test_linking_loads_no_grammar():
    code = "from assay.engine.languages import *; import sys; list(map(load, SUFFIXES)); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "assay.engine.languages.go.linker" in loaded
    assert "tree_sitter" not in loaded


def test_a_new_lowering_empties_the_cache(tmp_path, monkeypatch):
    scanned(tmp_path / "root", FILES, tmp_path / "cache")
    monkeypatch.setattr(cache, "program_digest", lambda _: b"newer")
    assert scanned(tmp_path / "root", None, tmp_path / "cache").files_cached == 0


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"system", b"sistem")]
)
def test_a_corrupt_cache_is_rebuilt(tmp_path, damage):
    root, folder = tmp_path / "root", tmp_path / "cache"
    scanned(root, FILES, folder)
    [file] = (folder / "ir").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [scanned(root, None, folder).files_cached for _ in range(2)] == [0, 2]


def test_a_cache_that_cannot_be_written_is_harmless(tmp_path):
    (tmp_path / "file").touch()
    assert outcome(scanned(tmp_path / "root", FILES, tmp_path / "file" / "cache")) == (["a.py", "b/c.js"], {})


def test_the_oldest_tree_is_forgotten_first(tmp_path, monkeypatch):
    folder = tmp_path / "cache"
    scanned(tmp_path / "old", FILES, folder)
    [file] = (folder / "ir").iterdir()
    monkeypatch.setattr(cache, "SIZE_LIMIT", file.stat().st_size + 10)
    scanned(tmp_path / "new", FILES, folder)
    assert [scanned(tmp_path / name, None, folder).files_cached for name in ("new", "old")] == [2, 0]
