"""What generics say of an expression's class. The IR's types have no arguments, so it is worked out here."""

from __future__ import annotations

import tree_sitter as ts

from assay.engine import ir
from assay.engine.languages.braces import parts
from assay.engine.languages.java.names import Names

_MAPS = ("Map", "HashMap", "LinkedHashMap", "TreeMap", "EnumMap", "ConcurrentMap", "ConcurrentHashMap")
_CONTAINERS = (
    *_MAPS, "List", "ArrayList", "LinkedList", "Set", "HashSet", "Collection", "Iterable", "Iterator", "Enumeration",
    "Queue", "Deque", "Stream", "Optional", "Supplier", "ThreadLocal", "AtomicReference", "Mono", "Flux",
    "Provider", "ObjectProvider", "Instance", "Future", "CompletableFuture", "WeakReference", "BlockingQueue",
)  # fmt: skip
_KEEP_ITEMS = (
    "stream", "parallelStream", "iterator", "asIterator", "values", "filter", "sorted", "distinct", "limit", "skip",
    "peek", "findFirst", "findAny", "toList",
)  # fmt: skip
_GIVE_ITEM = ("get", "getFirst", "getOrDefault", "next", "nextElement", "orElse", "orElseGet", "orElseThrow", "poll")
_VISIT_ITEMS = (
    "forEach", "forEachRemaining", "map", "flatMap", "filter", "peek", "anyMatch", "allMatch", "noneMatch", "ifPresent",
)  # fmt: skip
_GIVE_NAMED = ("getBean", "getMapper", "getService", "readValue", "convertValue", "fromJson", "parseObject", "toBean")


class Elements(Names):
    def item_type(self, collection: ts.Node | None) -> ir.Node | None:
        """The class of the items of an expression that starts at a variable, if the variable's type names one."""
        while collection and collection.type == "method_invocation" and self.name_of(collection) in _KEEP_ITEMS:
            collection = collection.child_by_field_name("object")
        written = self.written_type(collection) if collection else None
        if written is None:
            return None
        if written.type == "array_type":
            item = written.child_by_field_name("element")
        elif written.type == "generic_type" and self.segments(written)[-1] in _CONTAINERS:
            item = (parts(parts(written)[-1]) or [written])[-1]
        else:
            return None
        if item and item.type == "wildcard":
            item = parts(item)[-1] if "extends" in self.text(item) else None
        return self.type_of(item)

    def result_type(self, call: ts.Node) -> ir.Node | None:
        """The class of what a call gives, if that is an item of its receiver, or the class that it is asked for."""
        if self.name_of(call) in _GIVE_NAMED:
            named = parts(call.child_by_field_name("arguments"))[-1:]
            return self.type_of(named[0].named_child(0)) if named and named[0].type == "class_literal" else None
        return self.item_type(call.child_by_field_name("object")) if self.name_of(call) in _GIVE_ITEM else None

    def visited_type(self, function: ts.Node) -> ir.Node | None:
        """The class of a lambda's last parameter, if the lambda is given the items of a collection."""
        call = self.visit_by(function)
        return self.item_type(call.child_by_field_name("object")) if call else None

    def visit_by(self, function: ts.Node) -> ts.Node | None:
        """The call that `function` is an argument of, if it gives it the items of a collection."""
        call = function.parent and function.parent.parent
        return call if call and call.type == "method_invocation" and self.name_of(call) in _VISIT_ITEMS else None
