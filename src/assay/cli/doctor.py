"""`assay doctor`."""

from typer import Exit

from assay.cli import output
from assay.cli.models import ModelFlags, with_model_flags


@with_model_flags
def doctor(*, model_flags: ModelFlags) -> None:
    """Check the store, the model, its tool calling and the sandbox, and say how to mend each.

    Makes two small calls to each model. Exits with 1 if a check fails.
    """
    from assay.audit.doctor import examine
    from assay.config import load_settings
    from assay.reports.doctor import render

    checks = examine(load_settings(None, **model_flags))
    output.emit(render(checks, color=output.wants_color(), width=output.width()))
    raise Exit(int(any(check.status == "failed" for check in checks)))
