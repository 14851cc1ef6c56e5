"""Whether a value is an account's record as a library fetched it, with its password still in it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

from assay.engine import ir
from assay.engine.checks.access.wording import Code, last_name, snake, spell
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
    rb"(?:[Uu]sers?(?:Model|Repo\w*)?\s*\.(?:find\w*\(|create\(|query\.|objects\.[^\n]*values\(\))|query\(User\))"
    rb"|(?:\w+\.|\w+\([^()]*\)\.)+(?:Find|First)\(&(?:users?|u)\b"
)
_FETCHES_MODEL = Regex(
    rb"(?:list\()?(?:\w+\.)*(?:([A-Z]\w+)\.objects\.[^\n]*values\(\)"
    rb"|(?:query|get|(?:exec|execute|scalars)\(select)\(([A-Z]\w+)(?:\)|, (?![A-Z])))"
)
_ASKS_STORE = Regex(
    rb"(?:await )?(?:this\.)?(\w+)\s*\.(?:find(?:All|One|One(?:By)?(?:OrFail)?|By(?:Id|Pk|Email|Username)?)?|save)\("
)
_FILLS = Regex(rb"(?:\w+\.|\w+\([^()]*\)\.)+(?:Find|First|Take)\(&(\w+)")
_STATIC = Regex(rb"([A-Z]\w+)::(?:all|find|findOrFail|where|paginate|get)\(")
_MODEL = Regex(rb"""\b(?:model|define)(?:<\w+>)?\(\s*['"](\w+)['"],""")
_DECLARES_PASSWORD = Regex(rb"(?:password(?:Hash|_hash)?|hashedPassword): *(?:\{|String|DataTypes|Sequelize)")
_STORE_OF = Regex(rb"Repository<(\w+),")
_QUERIES = Regex(r"(\w+)\.(?:query|objects)\.")
_ASKS_MODEL = Regex(rb"(?:await )?(?:\w+\.)?([A-Z]\w+)\s*\.(?:find\w*|create)\(")
_MADE = Regex(r"(?:\w+\.)??(\w+)(?:\.create)?\(")
_PICKS = Regex(
    rb"(?i:select|omit)(?!\([A-Z]\w+\))|attributes"
    rb"|projection|exclude|password\w*['\"]?: ?(?:0|false)|-password|[,)] ?['\"]"
)
_TRIMS = Regex(
    rb"delete \w+\.password|password\w* ?[:=] ?(?:undefined|null|None)|\.\.\.\w+ ?\} ?[=)]"
    rb'|Password = ""|setPassword\(null'
    rb"|response(?:_model)?=|marshal|\) -> "
)
_HIDES = Regex(
    rb"(?<!\.)toJSON|toJSON ?=|select: ?false|defaultScope|@Exclude|omit:|JsonIgnore|JsonView|WRITE_ONLY|MarshalJSON"
    rb'|json:"-"|\$hidden|\$visible|#\[Hidden'
)
_AS_TEXT = ("str", "repr", "to_string")
_DESCRIBES = ("__repr__", "__str__", "toString")
_SHOWS_PASSWORD = Regex(r"password|dict|vars|getattr|json")
_KEEPS_WHOLE = (b".all()", b".first()", b".scalars()", b".toJSON()", b".toObject()")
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
                if self._fetches_account(query, source, start) and not _PICKS.search(query) and self._keep_passwords:
                    helpers = (one.closure for call in site.caller.calls for one in call.callees if call.args)
                    passed = (site.caller.closure, first.where, *helpers)
                    return None if any(map(trims, passed)) else taint
        return None

    def is_made_whole(self, site: CallSite, node: ir.Node, shown: Iterable[str]) -> bool:
        """For what the solver does not see come from storage. `shown` names the variables that `node` shows whole."""
        if site.caller.closure.module.language == "python":
            return type(node) is not ir.Name and self._dumps_columns(site.caller.closure, node)
        return self._is_new(site, shown)

    def _dumps_columns(self, closure: Closure, node: ir.Node) -> bool:
        """Whether an account is turned into a map of all its columns."""
        dumps = [call for call in Code(node).calls if not call.keywords and last_name(call).endswith("_dict")]
        if not dumps or trims(closure):
            return False
        models, code = self._evidence.models, Code(closure.function.body)
        asked = {found[1] for call in code.calls if (found := _QUERIES.match(spell(call)))}
        if len(asked) != 1 or not (models.has_password(model := asked.pop()) or models.is_account(model)):
            return False
        names = set(map(last_name, dumps))
        methods = (one for cls in models.named(model) for name in names for one in cls.methods.get(name, ()))
        bodies = (Code(one.function.body) for one in methods)
        is_plain = any(
            "columns" in one.vocabulary and not one.conditionals and "pop" not in one.called for one in bodies
        )
        return is_plain or any(last_name(call) == "model_to_dict" and len(call.args) == 1 for call in dumps)

    def _is_new(self, site: CallSite, shown: Iterable[str]) -> bool:
        """Whether one of the variables that `site` shows whole is an account that the function has just made."""
        closure = site.caller.closure
        if closure.module.language != "javascript" or b"assword" not in closure.module.source:
            return False
        code, names = Code(closure.function.body), set(shown)
        stores = [one for one in code.assignments if type(one.target) is ir.Name and one.target.id in names]
        makers = (_MADE.match(spell(one.value)) for one in stores if type(one.value) is ir.Call)
        is_made = any(one and one[1] in ("user", "user_model", *self._schemas_with_passwords) for one in makers)
        is_saved = "password" in code.vocabulary and not {"save", "create"}.isdisjoint(code.called)
        is_picked = _PICKS.search(b"".join(closure.module.source[slice(*ir.bounds(one.at))] for one in stores))
        return is_made and is_saved and not is_picked and not trims(closure) and self._keep_passwords

    def _model(self, query: bytes, source: bytes, start: int) -> str:
        """The class of the records that a query gives, by the declaration of its store or of what it fills."""
        if filled := _FILLS.match(query):
            declaration = re.compile(rb"\b%b (?::= )?(?:\[\])?[*&]?(?:\w+\.)?([A-Z]\w*)" % filled[1])
            declared = declaration.search(source, max(source.rfind(b"\nfunc ", 0, start), 0), start)
        elif asked := _ASKS_STORE.match(query):
            declared = re.search(rb"\b%b: (?:Repository|Model)<(\w+?)(?:Document)?>" % asked[1], source)
            kind = re.search(rb"\b([A-Z]\w*) %b[;,)]" % asked[1], source)
            for cls in self._evidence.models.named(snake(kind[1].decode())) if kind and not declared else ():
                declared = _STORE_OF.search(cls.definition.module.source, *ir.bounds(cls.node.at))
        else:
            declared = None
        return snake(declared[1].decode()) if declared else ""

    def _fetches_account(self, query: bytes, source: bytes, start: int) -> bool:
        models = self._evidence.models
        if _FETCHES.match(query) or models.has_password(self._model(query, source, start)):
            return True
        if asked := _ASKS_MODEL.match(query):
            return snake(asked[1].decode()) in self._schemas_with_passwords
        if static := _STATIC.match(query):
            name = snake(static[1].decode())
            return bool(models.named(name)) and models.is_account(name)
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
    def _schemas_with_passwords(self) -> set[str]:
        """The models that are made by a call, each the only one in a file that declares a password."""
        sources = (scope.module.source for scope in self._program.scopes.values() if b"assword" in scope.module.source)
        made = (_MODEL.findall(source) for source in sources if _DECLARES_PASSWORD.search(source))
        return {snake(names[0].decode()) for names in made if len(names) == 1}

    @cached_property
    def _keep_passwords(self) -> bool:
        """Whether the project has passwords, and no model that hides them when it is serialized."""
        sources = [scope.module.source for scope in self._program.scopes.values() if b"assword" in scope.module.source]
        return bool(sources) and not any(map(_HIDES.search, sources))


def _is_unchanged(taint: Taint) -> bool:
    # What a parameter's slot stands for has no place of its own in the identity.
    steps = way(taint)
    kept = {step.at for step in steps if step.where.module.source.endswith(_KEEPS_WHOLE, *ir.bounds(step.at))}
    parts = (part for step in steps for part in step.identity[1 if type(step.identity[0]) is Slot else 2 :])
    return all(part.startswith(("<", "__dict__")) if type(part) is str else part in kept for part in parts)


def trims(closure: Closure) -> bool:
    spans = (closure.function.at, *(site.node.at for site in closure.decorators))
    return any(_TRIMS.search(closure.module.source, *ir.bounds(at)) for at in spans)
