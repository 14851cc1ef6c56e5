"""For each class of flaw: harmless probes, and the test of whether one worked."""

from __future__ import annotations

import base64
import json
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple, TypeAlias
from urllib.parse import urlsplit

from .canaries import Canaries, number
from .client import Reply

CONTROL = "sample"

Send: TypeAlias = Callable[[str], Reply]
_MAX_COLUMNS = 6


class Trial(NamedTuple):
    """`trips` sends an input, and says whether the canary tripped. It must do so for `probe` and not for `control`."""

    probe: str
    trips: Callable[[Send, str], bool]
    evidence: str
    control: str = CONTROL


def _seen(evidence: str, test: Callable[[Reply], bool], *probes: str) -> Iterator[Trial]:
    return (Trial(probe, lambda send, text: test(send(text)), evidence) for probe in probes)


def _file_made(canaries: Canaries, by: str, *probes: str) -> Iterator[Trial]:
    return _seen(f"The canary file was made by {by}.", lambda reply: canaries.marker.exists(), *probes)


def _file_read(canaries: Canaries, *probes: str) -> Iterator[Trial]:
    evidence = "The content of a canary file, planted outside the project, came back."
    return _seen(evidence, lambda reply: canaries.secret in reply.body, *probes)


def _command(canaries: Canaries) -> Iterator[Trial]:
    touch = f"touch {canaries.marker}"
    probes = (f"x; {touch} #", f"$({touch})", f"x'; {touch} #", f'x"; {touch} #', touch)
    return _file_made(canaries, "an injected command", *probes)


def _javascript(canaries: Canaries) -> str:
    return f"(process.getBuiltinModule||process.mainModule.require)('fs').writeFileSync('{canaries.marker}','')"


def _code(canaries: Canaries) -> Iterator[Trial]:
    expressions = (f"open('{canaries.marker}','w')", _javascript(canaries), f"touch('{canaries.marker}')")
    probes = (form.format(code) for form in ("{}", "'+{}+'", '"+{}+"') for code in expressions)
    return _file_made(canaries, "injected code", *probes)


def _deserialization(canaries: Canaries) -> Iterator[Trial]:
    pickled = f"cbuiltins\nopen\n(V{canaries.marker}\nVw\ntR."
    documents = (
        pickled,
        f"!!python/object/apply:builtins.open ['{canaries.marker}', 'w']",
        json.dumps({"a": f"_$$ND_FUNC$$_function(){{{_javascript(canaries)}}}()"}),
    )
    encoded = (base64.b64encode(document.encode()).decode() for document in documents)
    return _file_made(canaries, "a deserialized object", *documents, *encoded, pickled.encode().hex())


def _template(canaries: Canaries) -> Iterator[Trial]:
    left, right = number(), number()
    forms = ("{{ @ }}", "${@}", "<%= @ %>", "#{@}")
    probes = (*(form.replace("@", f"{left}*{right}") for form in forms), f"{{% widthratio {left} 1 {right} %}}")
    evidence = f"The canary expression was evaluated: {left * right} came back."
    return _seen(evidence, lambda reply: str(left * right) in reply.body, *probes)


def _sql(canaries: Canaries) -> Iterator[Trial]:
    one, other = number(), number()
    other += one == other
    true = f"{one}={one}"

    def tells_apart(send: Send, text: str) -> bool:
        """Two true conditions must agree, and two false ones, so neither an echo nor a clock can pass for SQL."""

        def answer(left: int, right: int) -> tuple[int, str]:
            reply = send(text.replace(true, f"{left}={right}"))
            return reply.status, f"{reply.location} {reply.body}".replace(str(one), "").replace(str(other), "")

        yes, no = answer(one, one), answer(one, other)
        return yes != no and bool(yes[0] and no[0]) and no == answer(other, one) and yes == answer(other, other)

    # A union gives a row even where the throwaway database has none.
    unions = (f"UNION SELECT {','.join('1' * columns)} WHERE" for columns in range(1, _MAX_COLUMNS + 1))
    evidence = "The database answered a true and a false condition differently."
    for clause in ("OR", *unions):
        for opening in ("0'", "0", '0"', "0')"):
            yield Trial(f"{opening} {clause} {true} -- ", tells_apart, evidence, f"{CONTROL} {true}")


def _path(canaries: Canaries) -> Iterator[Trial]:
    path = str(canaries.planted)
    climbs = (step * 24 + path[1:] for step in ("../", "....//"))
    return _file_read(canaries, *climbs, path, "../" * 24 + path[1:].removesuffix(".txt"))


def _xxe(canaries: Canaries) -> Iterator[Trial]:
    entity = f'<!DOCTYPE r [<!ENTITY e SYSTEM "file://{canaries.planted}">]>'
    return _file_read(canaries, f"{entity}<r>&e;<name>&e;</name></r>")


def _ssrf(canaries: Canaries) -> Iterator[Trial]:
    place = f"127.0.0.1:{canaries.port}/{canaries.token}"
    evidence = "A listener on the sandbox's loopback was asked for the canary address."
    return _seen(evidence, lambda reply: canaries.was_called, f"http://{place}", place, f"@{place}")


class _Handlers(HTMLParser):
    """The values of a page's `onerror` attributes. Text, comments and quoted values have none."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "textarea", "title")  # type: ignore[misc]

    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[str | None] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += [value for name, value in attrs if name == "onerror"]


def _xss(canaries: Canaries) -> Iterator[Trial]:
    def is_markup(reply: Reply) -> bool:
        is_page = reply.content_type.lower().startswith("text/html") and not reply.location
        return is_page and canaries.token in _Handlers(reply.body).found

    tag = f"<img src=x onerror={canaries.token}>"
    probes = (tag, f"\"'>{tag}", f"</script></textarea></title>{tag}", f'" onerror={canaries.token} x="')
    return _seen("The canary came back as markup in an HTML response.", is_markup, *probes)


def _redirect(canaries: Canaries) -> Iterator[Trial]:
    host = f"{canaries.token}.invalid"

    def leaves(reply: Reply) -> bool:
        try:
            return 300 <= reply.status < 400 and urlsplit(reply.location.replace("\\", "/")).hostname == host
        except ValueError:
            return False

    probes = (f"https://{host}/", f"//{host}/", f"/\\{host}/", f"/{host}/", f"@{host}/")
    return _seen("The response redirected to the canary host.", leaves, *probes)


ORACLES: dict[str, Callable[[Canaries], Iterator[Trial]]] = {
    "command-injection": _command,
    "code-injection": _code,
    "template-injection": _template,
    "deserialization": _deserialization,
    "sql-injection": _sql,
    "path-traversal": _path,
    "xxe": _xxe,
    "ssrf": _ssrf,
    "xss": _xss,
    "open-redirect": _redirect,
}
