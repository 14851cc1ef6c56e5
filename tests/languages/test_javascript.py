import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assay.engine import ir
from assay.engine.languages.javascript import LANGUAGE
from tests.ir_text import show

JAVASCRIPT = {
    "literals": (
        'f("a\\n\\u{41}\\s\\ud83d\\ude00\\ud800", 0xfe, 017, 1e3, 1_000, -1, undefined, /a\\//g)',
        "(call f 'a\\nAs😀�' 254 15 1000.0 1000 -1 None (regex 'a\\\\/' 'g'))",
    ),
    "templates": (
        "`a${b}${c}\\n`; t`a${b}`; `x`.y",
        "(concat 'a' b c '\\n')\n(call t ['a' ''] b)\n'x'.y",
    ),
    "operators": (
        "a?.b?.[c] ?? typeof d; i++; x.y ||= void 0; a ? b : (c, d)",
        "(or a.b[c] (typeof d))\n(= i (number i))\n(= x.y (or x.y (number 0)))\n(if a b (do c d))",
    ),
    "destructuring": (
        "const {a, b: [, c = 1], [k]: d, ...e} = f()",
        "(= #1 (call f))\n(= a #1.a)\n(do (= #2 #1.b) (= c (or #2[1] 1)))\n(= d #1[k])\n(= e #1)",
    ),
    "hoisting": (
        "f(); function f() {}",
        "(= f (fn f () (do)))\n(call f)",
    ),
    "shadowing": (
        "let x; function f() { { const g = () => x; let x = 1 } return x }",
        "(= f (fn f () (do (= g (fn g () (do (return x#1)))) (= x#1 1) (return x))))",
    ),
    "loops": (
        "for (let i = 0; i < n; i++) a(); for (const k in o) b(k); for (x.y of z) continue",
        "(= i 0)\n"
        "(loop (< i n) (do (call a) (= i (number i))))\n"
        "(= #1 o)\n"
        "(loop _ (do (= k (key #1)) (call b k)))\n"
        "(= #2 z)\n"
        "(loop _ (do (= x.y (each #2)) (continue)))",
    ),
    "branches": (
        "if (a) b(); else if (c) d(); else throw e",
        "(if a (call b) (if c (call d) (throw e)))",
    ),
    "switch": (
        "switch (f()) { case 1: g(); break; default: h() }",
        "(= #1 (call f))\n(switch (case (== #1 1) (do (call g) (break))) (case _ (do (call h))))",
    ),
    "try": (
        "try { a() } catch ({m}) { b(m) } finally { c() }",
        "(try (do (call a)) (catch (do (do (= #1 (caught)) (= m #1.m)) (call b m))) (finally (do (call c))))",
    ),
    "labelled block": (
        "out: { break out }",
        "(select (case _ (do (break))))",
    ),
    "functions": (
        "const f = async ({a}, b = 1, ...c) => this; o.g = function* () { yield* arguments }",
        "(= f (fn f (#1 b=1 *c) (do (do (= #2 #1) (= a #2.a)) (return <self>))))\n"
        "(= o.g (fn g (*arguments) (do (yield (each arguments)))))",
    ),
    "arguments": (
        "function f(a) { return arguments }",
        "(= f (fn f (a *#1) (do (= arguments [a (spread #1)]) (return arguments))))",
    ),
    "own name": (
        "g(function f() { f() }, function h() {})",
        "(call g (= f#1 (fn f () (do (call f#1)))) (fn h () (do)))",
    ),
    "object": (
        "x = {a, b() {}, get c() {}, 'd': () => 1, [e]: 2, ...f}",
        "(= x {'a':a 'b':(fn b () (do)) 'c':(getter c () (do)) 'd':(fn d () (do (return 1))) e:2 _:(spread f)})",
    ),
    "class": (
        "class A extends B { x = 1; #f = () => this; constructor(a) { super(a) } static s() {} get g() {} }",
        "(= A (class A (B) (field x=1) (method private #f () (do (return <self>))) (method <init> (a) (do "
        "(call (super).<init> a))) (static s () (do)) (getter g () (do))))",
    ),
    "require": (
        "const a = require('a'), {b} = require('b'), c = require('c').d; require(e); import('f'); import(g)",
        "(= a (import a <default>))\n"
        "(= b (import b b))\n"
        "(= c (import c d))\n"
        "(call require e)\n"
        "(import f)\n"
        "(call require g)",
    ),
    "commonjs": (
        "exports.a = () => 1; module.exports = b",
        "(= <default> {})\n(= <default>.a (fn a () (do (return 1))))\n(= <default> b)",
    ),
    "imports": (
        "import a, {b as c, default as d} from 'x'; import * as n from 'y'; import 'z'",
        "(= a (import x <default>))\n(= c (import x b))\n(= d (import x <default>))\n(= n (import y))\n(import z)",
    ),
    "exports": (
        "export {a as b}; export const a = 1; export default function f() {} export {c as default2} from "
        "'x'; export * as n from 'y'",
        "(= f (fn f () (do)))\n(= <default> f)\n(= a 1)\n(= default2 (import x c))\n(= n (import y))\n(= b a)",
    ),
    "use server": (
        "'use server'; export async function a() {} function b() {} export const c = () => 1",
        "(= a (fn @<server-action> a () (do)))\n(= b (fn b () (do)))\n(= c (fn @<server-action> c () (do (return 1))))",
    ),
    "jsx": (
        "<a href={u} x='&lt;' on {...p}>t {v}{/* c */}<B.C k={1}><></></B.C></a>",
        "(call B.C {'k':1})\n(call <jsx> 'a' {'href':u 'x':'<' 'on':True _:(spread p)})\nv\n(other)",
    ),
}
TYPESCRIPT = {
    "class": (
        "@C() export class A extends B<T> implements I { @F() f?: m.F; constructor(@J() private readonly s: "
        "S | null, n: number) {} @G('x') private async m(this: A, r: Readonly<R>): Promise<U<V>> {} }",
        "(= A (class @(call C) A (B I) (field @(call F) f:m.F) (field @(call J) s:S) (method <init> (@(call "
        "J) s:S n) (do (= <self>.s s))) (method @(call G 'x') private m (r:R) ->U (do))))",
    ),
    "casts": (
        "interface I {}\ntype J = 1\nconst a: A = b as any, c: I = <C>d!, e: string[] = f satisfies G",
        "(= a (cast A b))\n(= c (cast C d))\n(= e f)",
    ),
    "generic await": (
        "if (!await f<T>(x)) g()",
        "(if (not (call f x)) (call g))",
    ),
    "enum": (
        "enum E {A, B = 'b'}",
        "(= E (enum E () (field A) (field B='b')))",
    ),
    "namespace": (
        "namespace N { export const a = 1; const b = 2 }",
        "(= a 1)\n(= b 2)\n(= N {'a':a})",
    ),
    "commonjs": (
        "import a = require('a'); declare const b: B; export = a",
        "(= a (import a <default>))\n(= <default> a)",
    ),
}

CASES = {f"{name}.js": case for name, case in JAVASCRIPT.items()} | {
    f"{name}.ts": case for name, case in TYPESCRIPT.items()
}


def lower(source, path="a.js"):
    return LANGUAGE.lower(path, source.encode())


@pytest.mark.parametrize("path", CASES)
def test_lowering(path):
    source, expected = CASES[path]
    module = lower(source, path)
    assert (show(module), module.errors) == (expected, [])


def test_scopes():
    module = lower("function f() { const g = () => this.a + b; if (c) { var b } d = 1; location = d }")
    outer = module.body[0].value
    assert (module.names, outer.locals) == (["f", "d"], [ir.SELF, "g", "b"])
    assert outer.body.body[0].value.free == [ir.SELF, "b"]


@pytest.mark.parametrize(
    ("source", "exports"),
    [
        ("var a = 1", []),
        ("export const {a, b: [c]} = d; export default 1", ["a", "c", ir.DEFAULT]),
        ("module.exports.a = 1", [ir.DEFAULT]),
        ("(function (module, exports) { module.exports = exports })()", []),
    ],
)
def test_exports(source, exports):
    assert lower(source).exports == exports


def test_wildcards():
    assert lower("export * from './a'").wildcards == ["./a"]


def test_tsx_has_both_types_and_elements():
    assert show(lower("<A b={c as D} />", "a.TSX")) == "(call A {'b':(cast D c)})\n(other)"


def test_an_inline_script_keeps_its_place_in_the_page():
    (call,) = lower("        \n  f(x)     ", "page.html").body
    assert ir.bounds(call.at) == (11, 15)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from([(path, source) for path, (source, _) in CASES.items()]),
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


@pytest.mark.parametrize(
    ("path", "source", "mentions"),
    [
        ("a.js", "import a from 'a'; import 'b'; export * from 'c'; export {d} from 'a'; export {a}", ["a", "b", "c"]),
        ("a.js", "f(() => require('a').b, () => import('./c'), require(name))", ["a", "./c"]),
        ("a.ts", "import a = require('a'); export * as b from 'b'; export default 'c'", ["a", "b"]),
        ("a.tsx", "import a from 'a'; f(() => <p/>)", ["a", "<jsx>"]),
    ],
)
def test_mentions_what_it_loads_at_any_depth_and_its_use_of_jsx(path, source, mentions):
    assert LANGUAGE.lower(path, source.encode()).mentions == mentions
