"""Go's files, imports, types and functions."""

from __future__ import annotations

import re

import tree_sitter as ts
import tree_sitter_go

from assay.engine import ir
from assay.engine.languages.braces import part, parts
from assay.engine.languages.go.linker import without_version
from assay.engine.languages.go.statements import Statements, spec_names, specs
from assay.engine.languages.lowering import at, unknown
from assay.engine.lazy import Regex

_GRAMMAR = ts.Language(tree_sitter_go.language())
_RULES = Regex(r"\b(?:binding|validate|valid):")
_GENERATED = {"<service>": r"\w+ Unimplemented\w+(Server|Handler)", "<resolver>": r"(query|mutation)Resolver Resolver"}
_DEFINITIONS = ("function_declaration", "type_declaration")
_VARIABLES = ("var_declaration", "const_declaration")


def lower(path: str, source: bytes) -> ir.Module:
    return Declarations(_GRAMMAR, source).file(path)


class Declarations(Statements):
    def file(self, path: str) -> ir.Module:
        nodes = parts(self.root)
        self._declare_all(nodes)
        exports = list(self.scopes[0].locals)
        package, wildcards = "", list[str]()
        self._initialisers: list[ir.Node] = []
        imports, definitions, rest = list[ir.Node](), list[ir.Node](), list[ir.Node]()
        receivers: dict[str, ir.Class] = {}
        for node in nodes:
            kind = node.type
            if kind == "package_clause":
                package = self.text(part(node, "package_identifier"))
            elif kind == "import_declaration":
                for spec in specs(node):
                    self._import(spec, wildcards, imports)
            elif kind == "method_declaration":
                self._add_method(node, receivers)
            else:
                lowered = self.lower(node)
                steps = lowered.body if isinstance(lowered, ir.Block) else [lowered]
                (definitions if kind in _DEFINITIONS else rest).extend(steps)
        body = [*imports, *definitions, *receivers.values(), *rest, *self._initialisers]
        return self.module(path, "go", body, package=package, wildcards=wildcards, exports=exports)

    def _declare_all(self, nodes: list[ts.Node]) -> None:
        """The top level's names are in scope before their declarations."""
        for node in nodes:
            kind = node.type
            if kind in _DEFINITIONS or kind in _VARIABLES:
                for spec in [node] if kind == "function_declaration" else specs(node):
                    for name in map(self.text, spec_names(spec)):
                        if name not in ("_", "init"):
                            self.declare(name)
                if kind == "function_declaration" and node.child_by_field_name("type_parameters"):
                    self.generic_functions.add(self.name_of(node))

    def _import(self, spec: ts.Node, wildcards: list[str], imports: list[ir.Node]) -> None:
        position, path = at(spec), self.name_of(spec, "path")[1:-1]
        alias = self.name_of(spec) or self._package_name(path)
        if alias == ".":
            wildcards.append(path)
        elif alias != "_" and path:
            imports.append(ir.Assign(position, self.bind(position, alias), ir.Import(position, path)))

    def _package_name(self, path: str) -> str:
        """A package names itself, so guess from its path, and prefer a guess that this file uses."""
        last, stem = path.rpartition("/")[2], without_version(path).rpartition("/")[2]
        words = [word for word in re.split(r"[-.]", stem) if word not in ("", "go", "golang")] or [stem]
        guesses = list(dict.fromkeys(["".join(words), *reversed(words), last, re.sub(r"[-.]", "", stem)]))
        if len(guesses) > 1:
            for guess in guesses:
                used = rb"(?<![\w./-])%b\.[A-Z]" % re.escape(guess.encode())
                if not self.lookup(guess) and re.search(used, self.source):
                    return guess
        return guesses[0]

    def on_type_declaration(self, node: ts.Node) -> ir.Node:
        steps: list[ir.Node] = []
        for spec in specs(node):
            name, declared = self.name_of(spec), spec.child_by_field_name("type")
            if declared:
                target = self.bind(at(spec.child_by_field_name("name") or spec), name)
                aliased = self.type_of(declared) if spec.type == "type_alias" else None
                steps.append(ir.Assign(at(spec), target, aliased or self._class(at(spec), name, declared)))
        return ir.Block(at(node), steps)

    def _class(self, position: int, name: str, declared: ts.Node) -> ir.Class:
        result = ir.Class(position, name, [], [], [], public=name[:1].isupper())
        if declared.type == "struct_type":
            result.kind = "record"
            for field in parts(part(declared, "field_declaration_list")):
                written, names = field.child_by_field_name("type"), spec_names(field)
                named, items = self.type_of(written), self.items_of(at(field), written)
                result.fields += [ir.Field(at(field), self.text(one), named, items, self._tag(field)) for one in names]
                if not names and isinstance(named, ir.Name | ir.Attr):
                    result.bases.append(named)
                    result.fields.append(ir.Field(at(field), _last_name(named), named))
                    result.bases += _generated_base(at(field), f"{name} {_last_name(named)}")
        elif declared.type == "interface_type":
            result.kind = "interface"
            for element in parts(declared):
                if element.type == "method_elem":
                    result.methods.append(self._function(element, is_method=True))
                elif embedded := self.type_of(element):
                    result.bases.append(embedded)
        elif underlying := self.type_of(declared):
            result.bases.append(underlying)
        return result

    def _tag(self, field: ts.Node) -> list[ir.Node]:
        """A field's tag, as a decorator, if it has rules for a validator."""
        tag = field.child_by_field_name("tag")
        if tag is None or not _RULES.search(self.text(tag)):
            return []
        return [ir.Call(at(tag), ir.Name(at(tag), "<tag>"), [self.lower(tag)])]

    def zero(self, position: int, declared: ts.Node | None) -> ir.Node:
        if declared and declared.type == "struct_type":
            return ir.Call(position, self._class(position, "", declared), [], new=True)
        return super().zero(position, declared)

    def _add_method(self, node: ts.Node, receivers: dict[str, ir.Class]) -> None:
        receiver = part(node.child_by_field_name("receiver"), "parameter_declaration") or node
        name = _last_name(self.type_of(receiver.child_by_field_name("type")) or unknown(at(node)))
        self.receiver_type = name
        if name not in receivers:
            receivers[name] = ir.Class(at(node), name, [], [], [], kind="partial", public=name[:1].isupper())
        receivers[name].methods.append(self._function(node, is_method=True, receiver=self.name_of(receiver)))

    def on_function_declaration(self, node: ts.Node) -> ir.Node:
        position, name = at(node.child_by_field_name("name") or node), self.name_of(node)
        # A package may have any number of functions with these names.
        variable = self._fresh(name) if name in ("init", "_") else name
        definition = ir.Assign(at(node), self.bind(position, variable), self._function(node))
        if name == "init":
            self._initialisers.append(ir.Call(position, ir.Name(position, variable), []))
        return definition

    def on_func_literal(self, node: ts.Node) -> ir.Node:
        return self._function(node)

    def _function(self, node: ts.Node, *, is_method: bool = False, receiver: str = "") -> ir.Function:
        name, result, block = self.name_of(node), node.child_by_field_name("result"), node.child_by_field_name("body")
        # Types are lowered outside the function's scope, as a parameter often hides the package of its own type.
        params = self._parameters(node.child_by_field_name("parameters"))
        results = parts(result) if result and result.type == "parameter_list" else []
        if len(results) == 1 and len(spec_names(results[0])) < 2:
            result = results[0].child_by_field_name("type")
        returns = self.type_of(result)
        if len(results) > 1 and (not block or self.name_of(results[0], "type").startswith("*")):
            # Where several results are not told apart, the first stands for the whole.
            returns = self.class_of(results[0].child_by_field_name("type"))
        lists = {
            self.text(each): items
            for spec in parts(node.child_by_field_name("parameters"))
            if (items := self.item_type(spec.child_by_field_name("type")))
            for each in spec_names(spec)
        }
        named = [(each, spec.child_by_field_name("type")) for spec in results for each in spec_names(spec)]
        outer, self.named_results = self.named_results, tuple(self.text(each) for each, _ in named)
        outer_pointers = self.written_through, self.pointees
        self.written_through, self.pointees = set(), {}
        with self.function_scope() as scope:
            if is_method:
                self.declare(receiver or ir.SELF, alias=ir.SELF)
            for param in params:
                self.declare(param.name)
            outer_lists, self.item_types = self.item_types, self.item_types | lists
            zeros = [(self.text(each), self.first_value(at(each), each, declared)) for each, declared in named]
            first = [ir.Assign(zero.at, self.bind(zero.at, each), zero) for each, zero in zeros]
            body = ir.Block(at(block), [*first, *self.statements(block).body]) if block else None
        for param in params:
            param.by_reference = param.name in self.written_through
        self.named_results, self.item_types = outer, outer_lists
        self.written_through, self.pointees = outer_pointers
        binding = "method" if is_method else "function"
        return self.function(
            node, name, params, body, scope, binding=binding, returns=returns, public=name[:1].isupper()
        )

    def _parameters(self, node: ts.Node | None) -> list[ir.Param]:
        params = []
        for spec in parts(node):
            is_variadic = spec.type == "variadic_parameter_declaration"
            declared = None if is_variadic else self.type_of(spec.child_by_field_name("type"))
            for each in spec_names(spec) or [spec]:
                name = self.text(each)
                name = self._fresh("_") if each is spec or name == "_" else name
                params.append(ir.Param(at(each), name, declared, collects="positional" if is_variadic else ""))
        return params


def _generated_base(position: int, embedding: str) -> list[ir.Node]:
    """Generators name a base after its service, so specs are given one name for all of a kind."""
    return [ir.Name(position, name) for name, pattern in _GENERATED.items() if re.fullmatch(pattern, embedding)]


def _last_name(named: ir.Node) -> str:
    return named.id if isinstance(named, ir.Name) else named.name if isinstance(named, ir.Attr) else ""
