"""Which algorithm a call names: by a constant, by a key of a configuration file, or by its own name."""

from __future__ import annotations

from assay.engine import ir
from assay.engine.checks.evidence import Evidence, Use
from assay.engine.solver.observations import externals


class Algorithms:
    """The role `property` marks a call that looks up its operand in a configuration file."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._configured: dict[ir.Node, list[str]] = {}
        looked_up: dict[str, list[ir.Node]] = {}
        for use in evidence.uses("property"):
            for key, _ in use.operands:
                if type(key.const) is str:
                    looked_up.setdefault(key.const, []).append(use.site.node)
        for path in evidence.settings.documents if looked_up else ():
            for entry in evidence.settings.configured(path) if path.endswith(".properties") else ():
                for node in dict.fromkeys(looked_up.get(entry.key, ())):
                    self._configured.setdefault(node, []).append(entry.value)

    def of(self, use: Use) -> list[str]:
        """The names that the row's operands may hold. A row that has none is about a call named after one."""
        if use.row.args == []:
            return [use.site.api]
        found: list[str] = []
        for value, node in use.operands:
            configured = self._configured.get(self._definition(use, node))
            constants = [const for const in value.constants if type(const) is str]
            found += configured or constants or [external.name for external in externals(value) if not value.tainted]
        return found

    def _definition(self, use: Use, node: ir.Node) -> ir.Node:
        """The expression that a local variable was last given before `node`."""
        if not self._configured or type(node) is not ir.Name:
            return node
        found: ir.Node = node
        for site in use.site.caller.calls:
            if site.node in self._configured and site.node.at < node.at:
                for parent, _ in self._evidence.surroundings.ancestors(site.caller, site.node):
                    if type(parent) is ir.Assign and type(parent.target) is ir.Name and parent.target.id == node.id:
                        found = site.node
        return found
