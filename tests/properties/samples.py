"""The small programs that other tests hold, as material to rewrite and to damage."""

from textwrap import dedent

from assay.engine import specs
from tests import labelled
from tests.engine import test_flows


def plain(files):
    return {path: labelled.LABEL.sub("", dedent(text).lstrip("\n")) for path, text in files.items()}


FLOWS = {
    f"{language}: {flow}": plain(test_flows.project(language, lines))
    for flow, versions in test_flows.FLOWS.items()
    for language, lines in zip(test_flows.PROGRAMS, versions, strict=True)
}
EXAMPLES = {
    f"{file.parent.name}/{file.stem}-{index}": plain(files)
    for file in sorted(specs.FOLDER.glob("*/*.yaml"))
    for index, files in enumerate(specs.parse(file.read_bytes(), file.name).examples)
}
