"""What libraries do, as data: a folder for each language, a YAML file for each library."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import msgspec

from assay.engine.specs.schema import Spec
from assay.engine.specs.table import Table
from assay.errors import UsageError

FOLDER = Path(__file__).parent


def parse(content: bytes, file: str) -> Spec:
    """ryaml reads what PyYAML does in an eighth of the time, and every run reads dozens of specs."""
    import ryaml

    try:
        return msgspec.convert(ryaml.loads(content), Spec)
    except (ryaml.InvalidYamlError, msgspec.ValidationError) as error:
        raise UsageError(f"{file}: {' '.join(str(error).split())}") from None


@cache
def shipped(language: str) -> dict[str, Spec]:
    """The specs that come with Assay, by file name without its suffix.

    Their examples come last, and are not read. The tests validate them, so a run need not.
    """
    files = sorted((FOLDER / language).glob("*.yaml"))
    return {
        file.stem: parse(file.read_bytes().partition(b"\nexamples:")[0], f"{language}/{file.name}") for file in files
    }


@cache
def compiled(*languages: str) -> Table:
    """The specs that come with Assay for these languages."""
    return Table({stem: spec for language in languages for stem, spec in shipped(language).items()})
