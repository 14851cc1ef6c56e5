from random import Random

import pytest

from assay.engine import languages
from assay.engine.solver import solve
from tests.properties.damage import damaged, lowered
from tests.properties.samples import EXAMPLES, FLOWS


@pytest.mark.parametrize("language", languages.SUFFIXES)
def test_damaged_files_are_lowered_and_solved(language):
    random = Random(language)
    projects = (*FLOWS.values(), *EXAMPLES.values())
    files = [file for project in projects for file in project.items() if languages.language_of(file[0]) == language]
    modules = []
    for serial in range(400):
        (path, text), (_, other) = random.choices(files, k=2)
        modules.append(lowered(f"{serial}/{path}", damaged(text, other, random)))
    assert solve(modules[:80], {}, "application").failures == {}
