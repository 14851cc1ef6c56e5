"""Scripted reviewers, and repositories for them to review."""

import re
from dataclasses import dataclass

from tests.model_server import answer
from tests.trees import git, write_tree

PROPOSAL = """\
# Add login

## Why

Customers need to sign in.

## Design

Passwords are stored as they are typed.

## Out of scope

- Billing
"""
_ROLES = {
    "tech lead": "TL",
    "backend architect": "BA",
    "QA engineer": "QA",
    "knowledge manager": "KM",
    "code reviewer": "CR",
    "security auditor": "SA",
    "privacy officer": "PO",
}
_STEPS = {
    "# Anchor": "drift",
    "Rule on each open objection": "rule",
    "Answer each open objection": "revise",
    "the other group's proposal": "object",
    "Read all of the subject": "first",
    "Check each listed point": "later",
}


@dataclass
class Asked:
    """`turn` counts this role's requests at this step, from 1. `listed` maps each id on the list to its line."""

    role: str
    step: str
    turn: int
    prompt: str
    listed: dict
    objections: list

    def ids(self, word):
        return [name for name, line in self.listed.items() if word in line]


class Reviewers:
    """A script for the model server. Where `behave` gives None, a reviewer keeps the list and has nothing to add."""

    def __init__(self, behave=lambda asked: None):
        self.behave, self.asked = behave, []

    def __call__(self, seen):
        role = next((short for title, short in _ROLES.items() if f"You are the {title}" in seen.text), "checker")
        step = next(step for words, step in _STEPS.items() if words in seen.prompt)
        turn = 1 + sum((each.role, each.step) == (role, step) for each in self.asked)
        listed = dict(re.findall(r"^(d-\d+) (.*)", seen.prompt, re.MULTILINE))
        asked = Asked(
            role, step, turn, seen.prompt, listed, re.findall(r"^(obj-\d+) \[open", seen.prompt, re.MULTILINE)
        )
        self.asked.append(asked)
        return self.behave(asked) or _agreement(asked)

    def steps(self):
        return [(each.role, each.step) for each in self.asked]


def point(summary, severity="critical", scope="Design", **fields):
    usual = {"line": None, "fix": "Mend it.", "category": "architecture", "type": "issue", "stance": "objects"}
    return usual | {"summary": summary, "severity": severity, "scope": scope} | fields


def opinion(asked, *raised, withdraw=(), **fields):
    usual = {
        "raised": list(raised),
        "keep": [name for name in asked.listed if name not in withdraw],
        "withdraw": [{"id": name, "reason": "It is not so."} for name in withdraw],
        "same": [],
        "vote": "REVISE" if raised or withdraw else "PASS",
    }
    if asked.step == "revise":
        usual["replies"] = [{"id": name, "reason": "Considered."} for name in asked.objections]
    return answer(**usual | fields)


def objection(summary, severity="critical", target=None):
    return answer(objections=[point(summary, severity) | {"target": target}])


def rulings(asked, status):
    return answer(rulings=[{"id": name, "status": status, "reason": "So I find."} for name in asked.objections])


def finds(*points):
    """The first round raises these, and the next agrees."""
    return lambda asked: opinion(asked, *points) if asked.step == "first" else None


def _agreement(asked):
    if asked.step == "drift":
        topics = {name: "off-topic" if "billing" in line else "on-topic" for name, line in asked.listed.items()}
        topics |= dict.fromkeys(asked.objections, "on-topic")
        return answer(labels=[{"id": name, "topic": topic} for name, topic in topics.items()])
    if asked.step == "object":
        return answer(objections=[])
    return rulings(asked, "resolved") if asked.step == "rule" else opinion(asked)


def commit(root, files):
    git(write_tree(root, files), "add", "-A")
    git(root, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-qm", "work")


def publish(root, files):
    """Commit, and make that the base."""
    commit(root, files)
    git(root, "update-ref", "refs/remotes/origin/main", "HEAD")
