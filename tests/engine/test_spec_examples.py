import pytest

from assay.engine import specs
from tests import labelled

SPECS = {
    f"{folder.name}/{name}": spec
    for folder in sorted(specs.FOLDER.iterdir())
    if folder.is_dir()
    for name, spec in specs.shipped(folder.name).items()
}
EXAMPLES = {f"{name}-{index}": files for name, spec in SPECS.items() for index, files in enumerate(spec.examples)}


@pytest.mark.parametrize("name", SPECS)
def test_has_a_flawed_and_a_safe_example(name):
    assert {label[0] for files in SPECS[name].examples for label in labelled.labels(files)} == {"expect", "safe"}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    labelled.check(EXAMPLES[name])
