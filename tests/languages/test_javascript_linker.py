import pytest

from assay.engine.languages.javascript import LANGUAGE

FILES = [
    "app/src/main.ts",
    "app/src/db.ts",
    "app/src/path.ts",
    "app/src/user.service.ts",
    "app/src/routes.js",
    "app/src/routes/index.js",
    "app/src/models/index.js",
    "packages/kit/src/entry.ts",
    "packages/kit/src/text.ts",
]
DOCUMENTS = {
    "base.json": '{"compilerOptions": {"baseUrl": "app/src", /* why */ "paths": {"@m/*": ["models/*"],},}} // end',
    "app/tsconfig.json": '{"extends": "../base", "$schema": "a://b"}',
    "app/package.json": '{"imports": {"#data": {"node": "./src/db.js"}}}',
    "packages/kit/package.json": '{"name": "@co/kit", "main": "dist/entry.js"}',
    "broken/package.json": "[",
    "circle/tsconfig.json": '{"extends": "./tsconfig.json", "compilerOptions": 1}',
}


def link(paths, documents):
    modules = [LANGUAGE.lower(path, b"") for path in paths]
    return LANGUAGE.linker(sorted(modules, key=lambda module: module.path), documents), modules[0]


@pytest.mark.parametrize(
    ("specifier", "expected"),
    [
        ("./db", "app/src/db.ts"),
        ("./db.js", "app/src/db.ts"),
        ("./user.service", "app/src/user.service.ts"),
        ("./routes", "app/src/routes.js"),
        ("./routes/", "app/src/routes/index.js"),
        ("../src/models", "app/src/models/index.js"),
        ("../../packages/kit", "packages/kit/src/entry.ts"),
        ("db", "app/src/db.ts"),
        ("@m/index", "app/src/models/index.js"),
        ("@/db", "app/src/db.ts"),
        ("#data", "app/src/db.ts"),
        ("@co/kit", "packages/kit/src/entry.ts"),
        ("@co/kit/text", "packages/kit/src/text.ts"),
        ("path", "path"),
        ("node:fs/promises", "fs.promises"),
        ("@nestjs/common", "@nestjs.common"),
        ("./missing", "./missing"),
    ],
)
def test_resolve(specifier, expected):
    linker, importer = link(FILES, DOCUMENTS)
    found = linker.resolve(importer, specifier)
    assert (found if isinstance(found, str) else found.modules[0].path) == expected


def test_the_root_is_a_folder_like_any_other():
    linker, importer = link(["bin/run.js", "index.js"], {})
    assert linker.resolve(importer, "..") is linker.resolve(importer, "../index.js")
    assert linker.resolve(importer, "..").modules[0].path == "index.js"


@pytest.mark.parametrize(
    ("path", "manifest", "expected"),
    [
        ("lib/a.js", '{"main": "lib/a.js"}', True),
        ("lib/a.js", '{"main": "lib/a.js", "private": true}', False),
        ("lib/a.js", "{}", False),
        ("index.js", "{}", True),
    ],
)
def test_is_library(path, manifest, expected):
    linker, module = link([path], {"package.json": manifest})
    assert linker.is_library(module) is expected


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("import {run} from './run'; export const go = (x) => run(x)", False),
        ("const run = require('./run'); exports.go = (x) => run.now(x)", False),
        ("import {run} from './run'; export {run}", True),
        ("export * from './run'", True),
        ("exports.run = require('./run')", True),
        ("const Run = require('./run'); module.exports = () => new Run()", True),
        ("", True),
    ],
)
def test_a_module_that_is_only_called_is_not_public(entry, expected):
    modules = [LANGUAGE.lower("main.js", entry.encode()), LANGUAGE.lower("run.js", b"")]
    linker = LANGUAGE.linker(modules, {"package.json": '{"main": "main.js"}'})
    assert [linker.is_library(module) for module in modules] == [True, expected]
