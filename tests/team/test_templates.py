import pytest

from assay import UsageError
from assay.config import load_settings, user_file
from assay.team import templates

LISTS = {
    "api-doc-summarize": "doc",
    "architecture-options": "option",
    "bug-hunt": "path",
    "code-review-multi": "module",
    "competitor-analysis": "competitor",
    "data-analysis": "source",
    "market-research": "market",
    "research-compare": "item",
    "test-gap": "module",
    "translation-style": "style",
}
OWN = "id: own\nname: Own\ndescription: d\nusage: u\ntaskTemplate: 'Read {a} for {b}, as {\"json\": 1}'\n"


def write(name, text):
    path = user_file().parent / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def test_each_shipped_template_makes_a_task_for_each_element():
    settings = load_settings(None)
    assert list(templates.files(settings)) == list(LISTS)
    for name, argument in LISTS.items():
        first, second = templates.load(settings, name).expand({argument: ["ONE", "TWO"], "goal": "GOAL"})
        assert ("ONE" in first.text, "TWO" in first.text, second.label) == (True, False, "TWO")
        assert second.text.endswith("Shared context:\ngoal: GOAL")


def test_a_users_template_and_braces_in_arguments():
    write("config.toml", '[team]\ntemplates_dir = "mine"')
    write("mine/own.yml", OWN)
    tasks = templates.load(load_settings(None), "own").expand({"a": ["{b}", r"\1"], "b": "{a}"})
    assert [task.text for task in tasks] == ['Read {b} for {a}, as {"json": 1}', r'Read \1 for {a}, as {"json": 1}']


@pytest.mark.parametrize(
    ("text", "cause"), [("id: [", "own.yml"), ("id: own", "`name`"), (OWN.replace("id: own", "id: x"), "its id is 'x'")]
)
def test_a_broken_template_names_its_fault(text, cause):
    write("templates/own.yml", text)
    with pytest.raises(UsageError, match=cause):
        templates.load(load_settings(None), "own")


def test_team_settings_are_merged_by_key(monkeypatch):
    write("config.toml", "[team]\nauto = false\nmax_depth = 3")
    monkeypatch.setenv("ASSAY_TEAM_MAX_DEPTH", "2")
    monkeypatch.setenv("ASSAY_TEAM_DENY_TOOLS", "search, dataflow")
    team = load_settings(None).team
    assert (team.auto, team.max_depth, team.deny_tools) == (False, 2, ("search", "dataflow"))
    write("config.toml", "[team]\nmaxdepth = 3")
    with pytest.raises(UsageError, match=r"nearest valid key is 'team\.max_depth'"):
        load_settings(None)
