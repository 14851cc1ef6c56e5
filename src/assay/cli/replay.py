"""`assay replay`."""

from typing import Annotated

from typer import Argument, Exit

from assay.cli import options, output
from assay.errors import ExitCode

_ENDINGS = {
    "reproduced": ("still reproduces", ExitCode.FINDINGS),
    "not-reproduced": ("no longer reproduces", ExitCode.CLEAN),
    "not-run": ("could not be replayed", ExitCode.INCOMPLETE),
}


def replay(
    finding_id: Annotated[str, Argument(metavar="ID", help="The id of a proved finding, or its start.")],
    path: Annotated[str, Argument(metavar="PATH", help="The audited folder.")] = ".",
    python: options.Python = None,
    node: options.Node = None,
    start: options.Start = None,
) -> None:
    """Run a finding's proof again, in the sandbox, to see whether a fix worked.

    Exits with 0 if it no longer reproduces, 1 if it still does, 2 on a usage error, and 3 if it could not be run.
    """
    from assay.audit.proof import replay as proofs
    from assay.config import load_settings
    from assay.reports.escaping import inert
    from assay.workspace import Workspace

    root = Workspace(path).root
    finding = proofs.last_proved(finding_id, root)
    proof = proofs.replay(finding, root, load_settings(None, prove=True, python=python, node=node, start=start))
    ending, code = _ENDINGS[proof.outcome]
    output.emit(inert(f"{finding.title} in {finding.file} ({finding.id}) {ending}. {proof.detail}"))
    raise Exit(code)
