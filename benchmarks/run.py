"""Times each feature through each interface on the trees you name, and prints Markdown. From the repository's root:

    python -m benchmarks.run SMALL_TREE LARGE_TREE=SEMGREP_RULES

It works on copies, and needs Linux, git and the development dependencies. foxguard is timed too if it is on PATH, and
Semgrep if it is and the tree has rules. The model is the scripted one of the tests, which answers at once. The Python
interpreter and the servers stay up from one feature to the next. Exits with 1 if a job fails, or if ten copies of the
first tree cost more than twelve times what it does.
"""

from __future__ import annotations

import argparse
import compileall
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import assay
from benchmarks.speed import interfaces
from benchmarks.speed.interfaces import Jobs
from benchmarks.speed.meter import Cost, measure
from benchmarks.speed.project import Failure, Project
from tests.model_server import ModelServer
from tests.reviewers import Reviewers
from tests.team_script import obey

COPIES, MOST_GROWTH = 10, 12


class Feature(NamedTuple):
    """`before` is not timed."""

    name: str
    job: str
    before: Callable[[Project], None] = lambda project: None


COLD_AUDIT = Feature("Cold audit", "audit", Project.forget)
FAILED = "failed"
START = "Start the server or import"
# Each finds the cache as the one before it left it.
FEATURES = (
    Feature("`--help`", "help"),
    Feature("One file, cold", "file", Project.forget),
    COLD_AUDIT,
    Feature("Warm rerun", "audit"),
    Feature("Rerun after a one-file edit", "audit", Project.edit),
    Feature("Report of the last audit", "report"),
    Feature("Explain a line", "explain"),
    Feature("Diff of a one-file edit", "diff", Project.edit),
    Feature("Review of a short document", "review"),
    Feature("Team of 8 tasks", "team"),
)
_STAYS_UP = ("Python", "MCP", "Web")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trees", nargs="+", type=_tree, metavar="TREE[=RULES]")
    parser.add_argument("--repeats", type=int, choices=range(1, 10), default=3, metavar="N", help="1 to 9. Default: 3.")
    arguments = parser.parse_args()
    # An installed package has its bytecode, and a checkout may not.
    compileall.compile_dir(Path(assay.__file__).parent, quiet=1)
    print(f"Each cell is wall seconds / CPU seconds / peak MB of all processes, the median of {arguments.repeats}.")
    with ModelServer(partial(_answer, Reviewers())) as model:
        passed = [_compare(tree, rules, model.base_url, arguments.repeats) for tree, rules in arguments.trees]
        passed.append(_scales(arguments.trees[0][0], model.base_url, arguments.repeats))
    return 0 if all(passed) else 1


def _tree(given: str) -> tuple[Path, Path | None]:
    tree, _, rules = given.partition("=")
    if not Path(tree).is_dir() or (rules and not Path(rules).exists()):
        raise argparse.ArgumentTypeError(f"there is no such folder, or no such rules: {given}")
    return Path(tree).resolve(), Path(rules).resolve() if rules else None


def _answer(reviewers: Reviewers, request: Any) -> Any:
    return obey(request) if request.prompt.startswith("task ") else reviewers(request)


def _compare(tree: Path, rules: Path | None, base_url: str, repeats: int) -> bool:
    """Print one tree's table, and say whether every job ran."""
    openers: dict[str, Callable[[Project], AbstractContextManager[Jobs]]] = {
        "Command line": partial(interfaces.command_line, base_url=base_url),
        "Python": partial(interfaces.python, base_url=base_url),
        "MCP": partial(interfaces.mcp, base_url=base_url),
        "Web": partial(interfaces.web, base_url=base_url),
    }
    if rules and shutil.which("semgrep"):
        openers["Semgrep"] = partial(interfaces.semgrep, rules=rules)
    if shutil.which("foxguard"):
        openers["foxguard"] = interfaces.foxguard
    columns = {}
    for name, opener in openers.items():
        print(f"{tree.name}: {name}", file=sys.stderr)
        with _copy(tree) as project:
            columns[name] = _column(project, opener(project), repeats)
        if name not in _STAYS_UP:
            del columns[name][START]
    names = START, *(feature.name for feature in FEATURES)
    rows = [[name, *(column.get(name, "") for column in columns.values())] for name in names]
    _print_table(f"{tree.name}, {project.lines:,} lines", ["Feature", *columns], rows)
    return all(FAILED not in row for row in rows)


def _column(project: Project, interface: AbstractContextManager[Jobs], repeats: int) -> dict[str, str]:
    jobs: Jobs = {}
    with ExitStack() as stack:
        cells = {START: _attempt(partial(measure, lambda: jobs.update(stack.enter_context(interface))))}
        for feature in FEATURES:
            if feature.job in jobs:
                cells[feature.name] = _attempt(partial(_median, feature, project, jobs, repeats))
    return cells


def _attempt(measuring: Callable[[], Cost]) -> str:
    """One job that fails does not cost the figures of the others."""
    try:
        return _cell(measuring())
    except (Failure, OSError) as error:
        print(error, file=sys.stderr)
        return FAILED


def _scales(tree: Path, base_url: str, repeats: int) -> bool:
    lines, costs = [], []
    for copies in (1, COPIES):
        with _copy(tree, copies) as project, interfaces.command_line(project, base_url) as jobs:
            lines.append(project.lines)
            costs.append(_median(COLD_AUDIT, project, jobs, repeats))
    growth = [large / small for small, large in zip(*costs, strict=True)]
    holds = max(growth) <= MOST_GROWTH
    rows = [[f"{count:,}", _cell(cost)] for count, cost in zip(lines, costs, strict=True)]
    rows.append([f"{lines[1] / lines[0]:.1f} times", " / ".join(f"{each:.1f}" for each in growth) + " times"])
    _print_table(f"{tree.name}, once and {COPIES} times", ["Lines", COLD_AUDIT.name], rows)
    print(f"\nThat is {'within' if holds else 'OVER'} the limit of {MOST_GROWTH} times.")
    return holds


def _median(feature: Feature, project: Project, jobs: Jobs, repeats: int) -> Cost:
    costs = []
    for _ in range(repeats):
        feature.before(project)
        costs.append(measure(jobs[feature.job]))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


@contextmanager
def _copy(tree: Path, copies: int = 1) -> Iterator[Project]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Project(tree, Path(scratch).resolve(), copies)


def _cell(cost: Cost) -> str:
    return f"{cost.wall:.2f} / {cost.cpu:.2f} / {cost.megabytes:.0f}"


def _print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())
