import msgspec
import pytest

from assay.engine import ir
from assay.engine.languages import load
from tests.ir_text import show

PHP = load("php")


def lower(source, path="a.php"):
    return PHP.lower(path, f"<?php {source}".encode())


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r'"a\n\d $b[k] {$c->d}";', r"(concat 'a\n\\d ' $b['k'] ' ' $c.d)"),
        (r"'a\'\n';", '"a\'\\\\n"'),
        ("$a = <<<E\n  x $b\n   y\n  E;", r"(= $a (concat 'x ' $b '\n y'))"),
        ("$a = <<<'E'\n$b\\n\nE;", r"(= $a '$b\\n')"),
        ("$a .= $b + 1;", "(= $a (concat $a (number $b 1)))"),
        ("$a + ['k' => $b];", "(other $a {'k':$b})"),
        ("$a[] = (int) @$_GET['x'];", "(= $a[(other)] (cast int $_GET['x']))"),
        ("[$a, , 'k' => $b] = $c;", "(do (= #1 $c) (= $a #1[0]) (= $b #1['k']) #1)"),
        ("[5 => $a, $b];", "{5:$a 6:$b}"),
        ("`ls $a`;", "(call shell_exec (concat 'ls ' $a))"),
        ("f() or DIE('no');", "(or (call f) (do (call echo (concat 'no')) (throw)))"),
        ("$a?->Query(sql: $b)->Row;", "(call $a.query sql=$b).Row"),
        ("compact('a', ['b']);", "{'a':$a 'b':$b}"),
        ("define('X', 1);", "(= X 1)"),
        ("foreach ($a as $k => $v): endforeach;", "(do (= #1 $a) (loop _ (do (= $v (each #1)) (= $k (key #1)))))"),
        ("if ($a) f(); elseif ($b) g(); else h();", "(if $a (call f) (if $b (call g) (call h)))"),
        ("match (true) { $a => 1 };", "(do (if $a 1 (throw)))"),
        ("switch ($a) { case 1: break; }", "(do (= #1 $a) (switch (case (== #1 1) (do (break)))))"),
        (r"namespace N; use A\B as C; new C\D(E::class);", "(new (import A.B D) (import N E))"),
        (r"namespace N; use function A\f, A\g; G(\StrLen(h()));", "(call (import A g) (call strlen (call h)))"),
        (r"use A\{B, function c}; c(new b);", "(call (import A c) (new (import A B)))"),
    ],
)
def test_statements(source, expected):
    module = lower(source)
    assert (show(module), module.errors) == (expected, [])


def test_output_carries_the_html_before_it():
    module = PHP.lower("a.php", b'<a href="<?= $a ?>/<?php echo $b, 1; echo $c ?>"><?= $d, $e ?>')
    assert show(module).splitlines()[-5:] == [
        "(call echo (concat '<a href=\"' $a))",
        "(call echo (concat '<a href=\"/' $b 1))",
        "(call echo (concat $c))",
        "(call echo (concat '<a href=\"/\">' $d))",
        "(call echo (concat $e))",
    ]


def test_a_function_sees_only_the_outer_variables_that_it_asks_for():
    module = lower("function f() { global $a; $a = $b; $c = $GLOBALS['c']; return $_GET; }")
    function = module.body[0].value
    assert (function.locals, function.free) == (["$b", "$c#1"], ["$a", "$GLOBALS", "$c", "$_GET"])
    assert (module.names, module.exports) == (["$a", "f"], ["f"])


def test_closures_capture():
    closure, arrow = lower("function () use (&$a) { $a = $b; }; fn ($c) => $c . $d;").body
    assert (closure.free, arrow.free) == (["$a"], ["$d"])


def test_definitions_are_hoisted():
    assert show(lower("f(); if ($a) { function F() {} }").body[0]) == "(= f (fn f () (do)))"


def test_classes():
    source = """namespace N; class A extends B { use T; #[R('/', m: 1)]
        function __construct(private ?C $c, &$d) { parent::__construct(self::$e); } }"""
    assert show(lower(source)) == (
        "(= A (class A ((import N B) (import N T)) (field c:(import N C)) (method @(call (import N R) '/' m=1)"
        " <init> ($c:(import N C) &$d) (do (= <self>.c $c) (call (super).<init> A.e)))))"
    )


def test_a_method_named_after_its_class_is_the_constructor():
    assert lower("class A { function A() {} }").body[0].value.methods[0].name == ir.INIT


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("'db.php'", ["app/web/db.php"]),
        ("__DIR__ . '/../db.php'", ["app/db.php"]),
        ("dirname(dirname(__FILE__)) . DIRECTORY_SEPARATOR . 'db.php'", ["app/db.php"]),
        ("ROOT . 'inc/x.php'", ["lib/inc/x.php"]),
        ("'missing.php'", []),
    ],
)
def test_includes(path, expected):
    page = lower(f"require_once({path});", "app/web/page.php")
    linker = PHP.linker([page, *(lower("", p) for p in ("app/db.php", "app/web/db.php", "lib/inc/x.php"))], {})
    assert [module.path for module in linker.resolve(page, page.wildcards[0]).modules] == expected


def test_a_computed_include_names_no_file():
    module = lower("include 'pages/' . $page;")
    assert (show(module), module.wildcards) == ("(call include (concat 'pages/' $page))", [""])


def test_namespaces_ignore_case():
    module = lower(r"namespace App\Models; class A {}")
    linker = PHP.linker([module], {})
    assert linker.resolve(module, "app.models") is linker.home(module) is not None
    assert linker.resolve(module, "Other.Name") == "Other.Name"


@pytest.mark.parametrize(
    ("composer", "expected"),
    [
        ('{"name": "a/b", "autoload": {"files": []}}', True),
        ('{"name": "a/b", "type": "project", "autoload": {"files": []}}', False),
        ('{"require": {}}', False),
        ("[", False),
    ],
)
def test_is_library(composer, expected):
    module = lower("", "src/a.php")
    assert PHP.linker([module], {"composer.json": composer}).is_library(module) is expected


def test_every_truncation_lowers_and_can_be_cached():
    source = r'use A\{B}; class C { const D = 1; function f(&$a) { foreach ($a as [$b]) echo "\u{d800}$b[0]", E::F; } }'
    for end in range(len(source)):
        module = lower(source[:end])
        assert show(msgspec.msgpack.decode(msgspec.msgpack.encode(module), type=ir.Module)) == show(module)
