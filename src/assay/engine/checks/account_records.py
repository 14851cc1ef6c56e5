"""Whether a value is an account's record as a library fetched it, with its password still in it."""

from __future__ import annotations

from functools import cached_property

from assay.engine import ir
from assay.engine.checks.access.wording import Code, last_name, snake
from assay.engine.checks.evidence import Evidence
from assay.engine.lazy import Regex
from assay.engine.solver.observations import CallSite
from assay.engine.solver.places import way
from assay.engine.solver.symbols import Closure, Slot
from assay.engine.solver.taints import Taint
from assay.engine.solver.values import Value, all_taints
from assay.engine.threats import CERTAIN

_FETCHES = Regex(
    rb"(?:await |list\()?(?:\w+\.)*"
    rb"(?:[Uu]sers?(?:Model|Repo\w*)?\s*\.(?:find\w*\(|query\.|objects\.[^\n]*values\(\))|query\(User\))"
    rb"|(?:\w+\.|\w+\([^()]*\)\.)+(?:Find|First)\(&(?:users?|u)\b"
)
_FETCHES_MODEL = Regex(rb"(?:list\()?(?:\w+\.)*(?:([A-Z]\w+)\.objects\.[^\n]*values\(\)|query\(([A-Z]\w+)\))")
_PICKS = Regex(rb"(?i:select|omit)|attributes|projection|exclude|password['\"]?: ?(?:0|false)|-password|[,)] ?['\"]")
_TRIMS = Regex(
    rb"delete \w+\.password|password ?[:=] ?(?:undefined|null|None)|\.\.\.\w+ ?\} ?[=)]"
    rb'|Password = ""|setPassword\(null'
    rb"|response(?:_model)?=|marshal|\) -> "
)
_HIDES = Regex(rb'toJSON|select: ?false|defaultScope|@Exclude|omit:|JsonIgnore|WRITE_ONLY|json:"-"|MarshalJSON')
_AS_TEXT = ("str", "repr", "to_string")
_DESCRIBES = ("__repr__", "__str__", "toString")
_SHOWS_PASSWORD = Regex(r"password|dict|vars|getattr|json")
_MAX_CHAIN = 200


class AccountRecords:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._program = evidence, evidence.program

    def whole(self, site: CallSite, value: Value) -> Taint | None:
        """`site` sends `value`."""
        for taint in all_taints(value) if value.tainted else ():
            if taint.origin == "stored" and taint.mask & CERTAIN and _is_unchanged(taint):
                first = way(taint)[0]
                source, (start, end) = first.where.module.source, ir.bounds(first.at)
                query = source[start:end]
                # A call that fills its argument is the last of its chain.
                if b"(&" not in query:
                    query += source[end : end + _MAX_CHAIN].partition(b";")[0].partition(b"\n\n")[0]
                if self._fetches_account(query) and not _PICKS.search(query) and self._keep_passwords:
                    helpers = (one.closure for call in site.caller.calls for one in call.callees if call.args)
                    passed = (site.caller.closure, first.where, *helpers)
                    return None if any(map(trims, passed)) else taint
        return None

    def _fetches_account(self, query: bytes) -> bool:
        if _FETCHES.match(query):
            return True
        model = _FETCHES_MODEL.match(query)
        return model is not None and self._evidence.models.has_password(snake((model[1] or model[2]).decode()))

    def is_only_described(self, record: Taint, node: ir.Node) -> bool:
        """Whether `node` is the text that a model's record gives of itself, and that has no password in it."""
        if type(node) is not ir.Call or last_name(node) not in _AS_TEXT:
            return False
        first = way(record)[0]
        return bool(_FETCHES.match(first.where.module.source, *ir.bounds(first.at))) and self._describe_without_password

    @cached_property
    def _describe_without_password(self) -> bool:
        """Whether the models with a password say what their text is, and leave it out of that."""
        texts = [
            Code(method.function.body).vocabulary
            for cls in self._program.classes.all.values()
            if "password" in cls.fields
            for name in _DESCRIBES
            for method in cls.methods.get(name, ())
        ]
        return bool(texts) and not any(map(_SHOWS_PASSWORD.search, texts))

    @cached_property
    def _keep_passwords(self) -> bool:
        """Whether the project has passwords, and no model that hides them when it is serialized."""
        sources = [scope.module.source for scope in self._program.scopes.values() if b"assword" in scope.module.source]
        return bool(sources) and not any(map(_HIDES.search, sources))


def _is_unchanged(taint: Taint) -> bool:
    # What a parameter's slot stands for has no place of its own in the identity.
    parts = (part for step in way(taint) for part in step.identity[1 if type(step.identity[0]) is Slot else 2 :])
    return all(type(part) is str and part.startswith(("<", "__dict__")) for part in parts)


def trims(closure: Closure) -> bool:
    spans = (closure.function.at, *(site.node.at for site in closure.decorators))
    return any(_TRIMS.search(closure.module.source, *ir.bounds(at)) for at in spans)
