"""What Laravel and Livewire do to a class as the program runs, written out so that it can be followed."""

from __future__ import annotations

from assay.engine import ir

_BUILDER = "Illuminate.Database.Query", "Builder"
_SCOPE = "scope"


def add_scopes(model: ir.Class) -> None:
    """`scopeRecent($query, ...)` is called as `recent(...)`, on the model or on any query for it."""
    written = {method.name for method in model.methods} | {field.name for field in model.fields}
    added = []
    for method in model.methods:
        name = method.name.removeprefix(_SCOPE)
        is_marked = any(isinstance(mark, ir.Import) and mark.member == "Scope" for mark in method.decorators)
        if method.params and method.body and is_marked:
            method.name = _SCOPE + name
        elif not method.params or not method.body or not name or name in written:
            continue
        method.params[0].type = method.params[0].type or ir.Import(method.at, *_BUILDER)
        added.append(_without_query(name, method))
    if added:
        model.bases.append(ir.Import(model.at, *_BUILDER))
        model.methods += added
        # A column of the same name is still a field.
        model.fields += [ir.Field(method.at, method.name) for method in added]


def _without_query(name: str, scope: ir.Function) -> ir.Function:
    position = scope.params[0].at
    params = [ir.Param(one.at, one.name, collects=one.collects) for one in scope.params[1:]]
    query = ir.Cast(position, ir.Import(position, *_BUILDER), ir.Op(position, "other", []))
    given = [ir.Name(one.at, one.name) for one in params]
    call = ir.Call(position, ir.Attr(position, ir.Name(position, ir.SELF), scope.name), [query, *given])
    body = ir.Block(position, [call, ir.Exit(position, "return", query)])
    names = [ir.SELF, *(one.name for one in params)]
    return ir.Function(position, name, params, body, names, [], len(names), "method", public=False)


def add_facade(facade: ir.Class) -> None:
    """A facade has the methods of the class that its accessor names."""
    for method in facade.methods:
        match method:
            case ir.Function(name="getfacadeaccessor", body=ir.Block(body=[ir.Exit(value=ir.Import() as named)])):
                facade.bases.insert(0, named)


def expose_to_page(owner: ir.Class, public: ir.Field) -> None:
    """The page may set a Livewire component's public texts, but for those that are locked."""
    if not any(isinstance(base, ir.Import) and base.module == "Livewire" for base in owner.bases):
        return
    is_locked = any(isinstance(mark, ir.Import) and mark.member == "Locked" for mark in public.decorators)
    match public:
        case ir.Field(type=ir.Name(id="string")) | ir.Field(value=ir.Const(value=str())) if not is_locked:
            public.value = ir.Call(public.at, ir.Import(public.at, "Livewire", "<state>"), [])
