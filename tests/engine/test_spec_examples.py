import msgspec
import pytest

from assay.engine import specs
from assay.engine.specs import schema
from tests import labelled

SPECS = {
    f"{file.parent.name}/{file.stem}": specs.parse(file.read_bytes(), file.name)
    for file in sorted(specs.FOLDER.glob("*/*.yaml"))
}
EXAMPLES = {f"{name}-{index}": files for name, spec in SPECS.items() for index, files in enumerate(spec.examples)}


@pytest.mark.parametrize("name", SPECS)
def test_has_a_flawed_and_a_safe_example(name):
    assert {label[0] for files in SPECS[name].examples for label in labelled.labels(files)} == {"expect", "safe"}


@pytest.mark.parametrize("name", SPECS)
def test_names_only_known_threats_and_sound_patterns(name):
    schema.validate(SPECS[name])


def test_no_row_hides_behind_the_examples():
    for name, spec in SPECS.items():
        language, stem = name.split("/")
        assert msgspec.to_builtins(specs.shipped(language)[stem]) == msgspec.to_builtins(spec) | {"examples": []}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    labelled.check(EXAMPLES[name])
