"""A response is often made first and told its media type afterwards. The call that makes it is given the type too."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.languages.python.annotations import last_name

_TYPE_FIELDS = ("content_type", "mimetype")


def pass_media_types(steps: list[ir.Node]) -> None:
    made: dict[str, ir.Call] = {}
    for step in steps:
        if type(step) is not ir.Assign:
            continue
        if type(step.target) is ir.Name:
            made.pop(step.target.id, None)
            if type(step.value) is ir.Call and last_name(step.value).lower().endswith("response"):
                made[step.target.id] = step.value
        elif made and (call := made.get(_typed(step))):
            call.keywords = {**(call.keywords or {}), "content_type": step.value}


def _typed(step: ir.Assign) -> str:
    """The variable whose media type `step` sets, if it does."""
    match step.target:
        case ir.Attr(obj=ir.Name(id=name)) if step.target.name in _TYPE_FIELDS:
            return name
        case ir.Index(obj=ir.Name(id=name) | ir.Attr(obj=ir.Name(id=name), name="headers"), key=ir.Const(value=key)):
            return name if str(key).lower() == "content-type" else ""
    return ""
