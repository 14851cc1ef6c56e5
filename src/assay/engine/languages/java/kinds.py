"""Bases that a class is given so that specs can name its kind, which no one library type shows."""

from __future__ import annotations

import re

from assay.engine import ir

_SERVICE = re.compile(r"\b\w+ImplBase$")
_REFUSES = re.compile(rb"throw\s+new|(?i:filter|check|valid|allow|whitelist|blacklist)")


def of_class(cls: ir.Class, superclass: str, source: bytes) -> list[ir.Node]:
    """`superclass` is as it is written."""
    if _SERVICE.search(superclass):
        return [ir.Import(cls.at, "io.grpc", "<service>")]
    if superclass.endswith(("DefaultHandler", "DefaultHandler2")):
        resolves = any(method.name == "resolveEntity" for method in cls.methods)
        return [ir.Import(cls.at, "org.xml.sax", "EntityResolver")] if resolves else []
    if superclass.endswith(" ObjectInputStream") and not _REFUSES.search(source, *ir.bounds(cls.at)):
        return [ir.Import(cls.at, "java.io", "<unfiltered-stream>")]
    return []
