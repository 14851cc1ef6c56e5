import pytest

from assay.config import Settings, load_settings, user_file
from assay.errors import UsageError
from assay.workspace import Workspace
from tests.trees import write_tree


def test_each_source_overrides_the_one_below(tmp_path, monkeypatch):
    def fail_on(**flags):
        return load_settings(Workspace(tmp_path), **flags).fail_on

    assert fail_on() == "high"
    write_tree(user_file().parent, {user_file().name: 'fail_on = "low"\njobs = 3'})
    assert fail_on() == "low"
    write_tree(tmp_path, {"pyproject.toml": '[tool.assay]\nfail_on = "medium"'})
    assert fail_on() == "medium"
    write_tree(tmp_path, {"assay.toml": '\ufefffail_on = "critical"\r\n'})
    assert fail_on() == "critical"
    monkeypatch.setenv("ASSAY_FAIL_ON", "none")
    assert fail_on(fail_on=None) == "none"
    assert load_settings(Workspace(tmp_path), fail_on="high") == Settings(fail_on="high", jobs=3)


def test_variables_are_parsed(tmp_path, monkeypatch):
    for name, value in {"EXCLUDE": "a, b/", "INCLUDE_TESTS": "1", "CACHE": "false", "JOBS": "2", "SURFACE": ""}.items():
        monkeypatch.setenv(f"ASSAY_{name}", value)
    assert load_settings(Workspace(tmp_path)) == Settings(exclude=("a", "b/"), include_tests=True, cache=False, jobs=2)
    monkeypatch.setenv("ASSAY_JOBS", "0")
    with pytest.raises(UsageError, match="ASSAY_JOBS must be a whole number, 1 or more, not '0'"):
        load_settings(Workspace(tmp_path))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("assay.toml", "exclud = []", "unknown key 'exclud'; the nearest valid key is 'exclude'"),
        ("assay.toml", 'exclude = "a"', "exclude must be a list of strings, not 'a'"),
        ("assay.toml", 'include_tests = "yes"', "include_tests must be true or false"),
        ("assay.toml", 'surface = "app"', "surface must be one of application, auto, library"),
        ("assay.toml", "jobs = 900", "a project cannot set 'jobs'"),
        ("assay.toml", "fail_on = ", "not valid TOML"),
        ("pyproject.toml", '[tool.assay]\nfail-on = "low"', "the nearest valid key is 'fail_on'"),
        ("pyproject.toml", "[tool]\nassay = 1", "must be a table"),
    ],
)
def test_a_wrong_setting_names_its_file_and_cause(tmp_path, name, content, message):
    with pytest.raises(UsageError) as raised:
        load_settings(Workspace(write_tree(tmp_path, {name: content})))
    assert str(raised.value).startswith(str(tmp_path / name))
    assert message in str(raised.value)


def test_the_projects_other_files_are_not_settings(tmp_path):
    write_tree(tmp_path, {"pyproject.toml": "[broken", ".env": "ASSAY_FAIL_ON=none"})
    assert load_settings(Workspace(tmp_path)) == Settings()
