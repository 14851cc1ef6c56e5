import io
import json
import stat
import sys
import tempfile
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from assay import UsageError
from assay.audit.targets.remote import without_credentials
from assay.cli.application import run
from tests.daily.project import FILES, OLD, STORE, VIEWS, audit, places, repository
from tests.trees import needs_git, write_tree

SELF_SERVING = FILES | {"assay.toml": 'exclude = ["*.py"]', "store.py": STORE.replace("+ name)", "+ name)  # nosec")}


@pytest.fixture(autouse=True)
def nothing_is_left_behind(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert not list(folder.iterdir())


def zipped(folder, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "code.zip", "w", method) as archive:
        for name, content in entries:
            archive.writestr(name, content)
    return folder / "code.zip"


def test_a_zip_has_no_say_in_its_audit_and_no_links(tmp_path):
    link = zipfile.ZipInfo("link.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    file = zipped(tmp_path, [*SELF_SERVING.items(), (link, "store.py"), (".git/config", "[")])
    report = audit(file)
    assert (places(report.findings), report.run.root, report.coverage.files_scanned) == ([OLD], str(file), 3)


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["../out.py"], "leads outside"),
        (["a\\..\\..\\out.py"], "leads outside"),
        (["{tmp}/out.py"], "leads outside"),
        (["a.py", "./a.py"], "twice"),
        (["a", "a/b.py"], "cannot unpack 'a/b.py'"),
        (["a/" * 1500 + "b.py"], "nested over 100 deep"),
        (["a", "b", "c"], "too large to unpack"),
    ],
)
def test_a_hostile_zip_is_refused(tmp_path, monkeypatch, names, cause):
    monkeypatch.setattr(sys.modules["assay.audit.targets.snapshot"], "MAX_FILES", 2)
    with pytest.raises(UsageError, match=cause):
        audit(zipped(tmp_path, [(name.format(tmp=tmp_path), "x") for name in names]))
    assert not (tmp_path / "out.py").exists()


def test_a_zips_size_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(sys.modules["assay.audit.targets.snapshot"], "MAX_BYTES", 3_000_000)
    large = [("a.py", "x = 1\n" * 1_000_000), ("b.py", "x = 1\n" * 1_000_000)]
    assert [file.reason for file in audit(zipped(tmp_path, large[:1])).coverage.files_skipped] == ["too-large"]
    with pytest.raises(UsageError, match="too large to unpack"):
        audit(zipped(tmp_path, large))
    with pytest.raises(UsageError, match="not compressed with deflate"):
        audit(zipped(tmp_path, [("a.py", "x")], zipfile.ZIP_BZIP2))
    with pytest.raises(UsageError, match="not a zip file"):
        audit(write_tree(tmp_path, {"code.zip": "text"}) / "code.zip")


@needs_git
def test_a_url_has_no_say_in_its_audit(tmp_path):
    url = repository(tmp_path, SELF_SERVING).as_uri()
    report = audit(url)
    assert (places(report.findings), report.run.root) == ([OLD], url)
    with pytest.raises(UsageError, match="need a folder"):
        audit(url, diff="main")


@needs_git
def test_a_failed_clone_shows_no_credential(capsys, monkeypatch):
    class Refusal(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(403)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(b"the token s3cr3t is refused\n")

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Refusal) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        code = run(["audit", f"http://me:s3cr3t@127.0.0.1:{server.server_port}/a.git"])
        server.shutdown()
    error = capsys.readouterr().err
    assert (code, "s3cr3t" in error, "the token *** is refused" in error) == (2, False, True)


@pytest.mark.parametrize("url", ["https://t0k@h/r", "https://u:p@/w#x@h/r", "https://h/r?token=t0k"])
def test_a_report_names_a_url_without_its_credentials(url):
    assert without_credentials(url) == "https://h/r"


def test_standard_input_is_audited_under_its_name(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_tree(tmp_path, {"assay.toml": 'classes = ["CWE-78"]', "web/app.py": "x = 1\n"}))
    code = STORE + VIEWS.replace("from store import archive, ping", "").replace("clean(", "int(")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(code.encode())))
    assert run(["audit", "-", "--stdin-filename", "web/app.py", "-f", "json"]) == 1
    assert [(one["file"], one["line"]) for one in json.loads(capsys.readouterr().out)["findings"]] == [
        ("web/app.py", 5)
    ]
    assert run(["audit", "-"]) == 2
    assert "--stdin-filename" in capsys.readouterr().err
