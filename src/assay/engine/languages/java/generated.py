"""The code that Lombok and MapStruct write when a class is compiled. Accessors need none, as specs describe them."""

from __future__ import annotations

from collections.abc import Collection

from assay.engine import ir

_BUILDER = "<builder>"


def add_lombok(cls: ir.Class, itself: ir.Node, annotations: Collection[str], given: dict[str, bool]) -> None:
    """`given` has the fields that a constructor may set, and for each whether it must. `itself` names the class."""
    fields = [field for field in cls.fields if field.name in given]
    written = {method.name for method in cls.methods}
    is_implied = ir.INIT not in written
    if "AllArgsConstructor" in annotations or (is_implied and "Value" in annotations):
        cls.methods.append(_constructor(cls.at, fields))
    required = [field for field in fields if given[field.name]]
    if required and ("RequiredArgsConstructor" in annotations or (is_implied and "Data" in annotations)):
        cls.methods.append(_constructor(cls.at, required))
    if "Builder" in annotations and "builder" not in written and not cls.bases:
        _add_builder(cls, itself, fields)


def add_mapstruct(mapper: ir.Class) -> None:
    """A mapping copies each property to the one of the same name, so what it gives holds what it was given."""
    for method in mapper.methods:
        if method.body is None and len(method.params) == 1:
            method.body, method.public = _giving(ir.Name(method.params[0].at, method.params[0].name)), False


def add_setter(cls: ir.Class, name: str, field: ir.Field) -> None:
    cls.methods.append(_method(field.at, name, [field], []))


def _constructor(position: int, fields: list[ir.Field]) -> ir.Function:
    return _method(position, ir.INIT, fields, [])


def _add_builder(cls: ir.Class, itself: ir.Node, fields: list[ir.Field]) -> None:
    """The builder is an object of a subclass, whose setters are named after the fields, and which builds itself."""
    position = cls.at
    setters = [_method(field.at, field.name, [field], [_giving(ir.Name(field.at, ir.SELF))]) for field in fields]
    build = _method(position, "build", [], [_giving(ir.Name(position, ir.SELF))])
    builder = ir.Class(position, _BUILDER, [itself], [], [*setters, build, _constructor(position, [])], public=False)
    cls.fields.append(ir.Field(position, _BUILDER, None, builder))
    made = ir.Call(position, ir.Attr(position, itself, _BUILDER), [], new=True)
    cls.methods.append(ir.Function(position, "builder", [], _giving(made), [], [], 1, "static", public=False))


def _giving(value: ir.Node) -> ir.Node:
    return ir.Exit(value.at, "return", value)


def _method(position: int, name: str, fields: list[ir.Field], rest: list[ir.Node]) -> ir.Function:
    """A method that stores each parameter in the field of the same name, and then does the `rest`."""
    stores = [
        ir.Assign(one.at, ir.Attr(one.at, ir.Name(one.at, ir.SELF), one.name), ir.Name(one.at, one.name))
        for one in fields
    ]
    params = [ir.Param(one.at, one.name, one.type) for one in fields]
    names = [ir.SELF, *(one.name for one in fields)]
    body = ir.Block(position, [*stores, *rest])
    return ir.Function(position, name, params, body, names, [], len(names), "method", public=False)
