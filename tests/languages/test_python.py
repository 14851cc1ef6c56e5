import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assay.engine import ir
from assay.engine.languages.python import LANGUAGE
from tests import labelled
from tests.ir_text import show

CASES = {
    "literals": (
        'x = ["a\\n\\x41\\N{BULLET}" r"\\d", b"\\0", "\\ud800", 0x10, 017, 5L, -1.5, 2j, 99999999999999999999, None]',
        "(= x ['a\\nA•\\\\d' '\\x00' '�' 16 15 5 -1.5 (number) (number) None])",
    ),
    "f-string": (
        'f"a{{{b!r}\\t{c:>{w}}" "z"',
        "(concat 'a{' b '\\t' c w 'z')",
    ),
    "operators": (
        "a < f() <= c\nx not in y or z is not None\nx += -y",
        "(and (< a (= #1 (call f))) (<= #1 c))\n(or (not (in x y)) (not (== z None)))\n(= x (+ x (- 0 y)))",
    ),
    "conditional": (
        "x = a if (b := await c) else d[1:]",
        "(= x (if (= b c) a (slice d 1 None)))",
    ),
    "call": (
        "f(a, *b.c(), k=1, **d)",
        "(call f a (spread (call b.c)) k=1 **=(spread d))",
    ),
    "starred item": (
        "[*a.b(), {1: 2, **c}]",
        "[(spread (call a.b)) {1:2 _:(spread c)}]",
    ),
    "unpacking": (
        "a, (b, c), *d, e = f()",
        "(= #1 (call f))\n(= a #1[0])\n(do (= #2 #1[1]) (= b #2[0]) (= c #2[1]))\n(= d #1)\n(= e (each #1))",
    ),
    "chained assignment": (
        "a = b.c = f()",
        "(= #1 (call f))\n(= a #1)\n(= b.c #1)",
    ),
    "for and else": (
        "for a in b:\n  break\nelse:\n  raise E",
        "(do (= #1 b) (loop _ (do (= a (each #1)) (break))))\n(if (other) (do (throw E)))",
    ),
    "comprehension": (
        "{k: x for x in x if x}\nx",
        "(= #1 {})\n(do (= #2 x) (loop _ (do (= x#3 (each #2)) (if x#3 (do (= #1[k] x#3))))))\n#1\nx",
    ),
    "branches": (
        "if a: b()\nelif c: pass\nelse: assert d",
        "(if a (do (call b)) (if c (do) (do (if (not d) (throw)))))",
    ),
    "try": (
        "try: a()\nexcept OSError as e: b()\nexcept F, g: pass\nelse: c()\nfinally: d()",
        "(try (do (call a) (call c)) (catch (do (= e (caught)) (call b))) (catch (do (= g (caught (call F))))) "
        "(finally (do (call d))))",
    ),
    "with": (
        "with a() as b, c(): del b",
        "(= b (call (call a).__enter__))\n(call c)",
    ),
    "match": (
        "match x:\n case 'a' | -1: f()\n case [a, *b] if a: g()\n case {'k': P(y=v)}: h()\n case _: i()",
        "(if (or (== x 'a') (== x -1)) (do (call f)) (if (and (other) (do (= a x[0]) (= b x) a)) (do (call "
        "g)) (if (and (other) (and (other) (instanceof x['k'] P))) (do (= v x['k'].y) (call h)) (do (call i)))))",
    ),
    "python 2": (
        "print >>f, a\nexec b in c\ndef g((a, b)): yield from a",
        "(call print a file=f)\n"
        "(call exec b c)\n"
        "(= g (fn g (#1) (do (do (= #2 #1) (= a #2[0]) (= b #2[1])) (yield (each a)))))",
    ),
    "parameters": (
        "@d(1)\n"
        "def _f(a: Optional[int], /, b: 'm.B | None' = 1, *c, e: Annotated[list[A] | None, Q()], g: A | B, "
        "**k) -> R: ...",
        "(= _f (fn @(call d 1) private _f (a:int b:m.B=1 *c @(call Q) e:list g **k) ->R (do)))",
    ),
    "casts": (
        "a: int = b\nc: m.C[T] = lambda x: x\nd: D",
        "(= a b)\n(= c (cast m.C (fn (x) (do (return x)))))",
    ),
    "methods": (
        "class A(B[T], metaclass=M):\n"
        " def __init__(me, a): super().__init__(me)\n"
        " @classmethod\n"
        " def c(cls): cls()\n"
        " @staticmethod\n"
        " def s(a): pass\n"
        " @property\n"
        " def p(self): pass",
        "(= A (class A (B) (method <init> (a) (do (call (super).<init> <self>))) (static @classmethod c () "
        "(do (call <self>))) (static @staticmethod s (a) (do)) (getter @property p () (do))))",
    ),
    "class body": (
        "class A:\n x = 1\n y = x\n class B:\n  z = 2\n  w = z\n if c:\n  def m(self): x\n f(y)",
        "(= A (class A () (field x=1) (field y=A.x) (field B=(class B () (field z=2) (field w=A.B.z))) "
        "(method m () (do x))))\n"
        "(call f A.y)",
    ),
    "kinds": (
        "@dataclass\nclass A:\n date: date\nclass B(Model):\n y: int = 1\nclass C(enum.Enum):\n Z = 1",
        "(= A (record @dataclass A () (field date:date)))\n"
        "(= B (record B (Model) (field y:int=1)))\n"
        "(= C (enum C (enum.Enum) (field Z=1)))",
    ),
    "imports": (
        "import a.b, a.b as c\nfrom ..x import y as z\nfrom . import w",
        "(= a (import a))\n(= c (import a.b))\n(= z (import ..x y))\n(= w (import . w))",
    ),
}


def lower(source, path="a.py"):
    return LANGUAGE.lower(path, source.encode())


@pytest.mark.parametrize("name", CASES)
def test_lowering(name):
    source, expected = CASES[name]
    module = lower(source)
    assert (show(module), module.errors) == (expected, [])


def test_closures_see_later_names_and_declared_outer_ones():
    module = lower("def f():\n def g():\n  nonlocal a\n  global b\n  a = c\n  b = c\n a = 1\n c = 2")
    outer = module.body[0].value
    inner = outer.body.body[0].value
    assert (module.names, outer.locals, outer.free) == (["f", "b"], ["g", "a", "c"], ["b"])
    assert sorted(inner.free) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("source", "exports"),
    [("a = 1", None), ("__all__ = ['a']\n__all__ += ('b',)", ["a", "b"]), ("__all__ = ['a'] + m.names", None)],
)
def test_exports(source, exports):
    assert lower(source).exports == exports


def test_wildcards():
    assert lower("from .a import *").wildcards == [".a"]


def test_spans_are_tight():
    module = lower("é = (await f( x ))  # note")
    start, end = ir.bounds(module.body[0].value.at)
    assert module.source[start:end] == b"f( x )"


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([("a.py", source) for source, _ in CASES.values()]),
    st.integers(0, 200),
    st.integers(0, 9),
    st.text("(){}[]`'*,:=<", max_size=2),
)
def test_damaged_code_lowers_and_survives_the_cache(case, start, length, junk):
    path, source = case
    module = lower(source[:start] + junk + source[start + length :], path)
    assert show(msgspec.msgpack.decode(msgspec.msgpack.encode(module), type=ir.Module)) == show(module)


def test_a_long_concatenation_is_one_node():
    (total,) = lower(" + ".join(["a"] * 5000)).body
    assert len(total.operands) == 5000


def test_a_models_list_of_numbers_carries_no_attack():
    program = """
        import os
        from fastapi import FastAPI
        from pydantic import BaseModel
        class Choice(BaseModel):
            ids: list[int]
            names: list[str]
        @FastAPI().post("/")
        def remove(choice: Choice):
            os.system("rm " + " ".join(str(one) for one in choice.ids))  # safe: CWE-78
            os.system("rm " + " ".join(choice.names))  # expect: CWE-78
            unchecked(choice.names)
        def unchecked(ids: list[int]):
            os.system("rm " + " ".join(ids))  # expect: CWE-78
    """
    labelled.check({"app.py": program})


def test_a_library_is_given_the_fields_of_its_data_classes():
    source = """
        import os
        from dataclasses import dataclass

        @dataclass
        class Source:
            url: str
            depth: int

            def fetch(self):
                os.system(f"git clone {self.url}")  # expect: CWE-78
                os.system(f"git fetch --depth {self.depth}")  # safe: CWE-78
    """
    labelled.check({"source.py": source}, "library")


@pytest.mark.parametrize(
    "line",
    [
        'words = "ls", *(given.split())',
        'words = *[given], "-l"',
        'for words in [given], *{"a"}: pass',
        "def pick[T = str, U: object = list[int]](one: T, other=2 *(3)): return one\n    words = [pick(*(given,))]",
        "type Words[T = str] = list[T]\n    words = [given]",
    ],
)
def test_syntax_that_the_grammar_lacks_is_read(line):
    source = f"""import os, flask
def run():
    given = flask.request.args["a"]
    {line}
    os.system(" ".join(words))  # expect: CWE-78
"""
    assert not labelled.check({"app.py": source}).blind_spots


def test_the_exec_statement_takes_any_expression():
    source = """
        from flask import request

        def run():
            exec request.args["code"]  # expect: CWE-94
            del request.args["code"]  # safe: CWE-94
    """
    labelled.check({"app.py": source})
