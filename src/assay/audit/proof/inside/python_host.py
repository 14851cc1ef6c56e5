"""Serves the project's real application, or one of its functions, on loopback. It runs on the project's own Python."""

from __future__ import annotations

import importlib
import inspect
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any
from wsgiref.simple_server import make_server

_FACTORIES = ("create_app", "make_app", "get_app", "get_application")
_BROKEN = (ImportError, NameError, TypeError, AttributeError)


def _watch(file: str, lines: range, witness: str) -> None:
    def on_line(frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_lineno in lines:
            Path(witness).touch()
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        return on_line if frame.f_code.co_filename == file else None

    threading.settrace(on_call)
    sys.settrace(on_call)


def _import(root: Path, file: Path) -> ModuleType:
    """By the name that its packages give it, so that its relative imports work."""
    base = file.parent
    while (base / "__init__.py").exists() and base != root.parent:
        base = base.parent
    sys.path[:1] = [str(base), *(str(folder) for folder in base.parents if root in (folder, *folder.parents))]
    parts = file.with_suffix("").relative_to(base).parts
    module = importlib.import_module(".".join(part for part in parts if part != "__init__"))
    if module.__file__ != str(file):
        raise ImportError(f"the name of {file.name} is taken by {module.__file__}")
    return module


def _application(module: ModuleType) -> Any:
    if hasattr(module, "ROOT_URLCONF"):
        return _django(module)
    made = (getattr(module, name)() for name in _FACTORIES if hasattr(module, name))
    for values in (list(vars(module).values()), made):
        for value in values:
            kinds = {kind.__name__ for kind in type(value).__mro__}
            if "Flask" in kinds:
                return value
            if "Starlette" in kinds:
                return _from_asgi(value)
    raise LookupError(f"{module.__name__} has no application, and none of {', '.join(_FACTORIES)}")


def _django(settings: Any) -> Any:
    os.environ["DJANGO_SETTINGS_MODULE"] = settings.__name__
    settings.ALLOWED_HOSTS = ["localhost"]
    has_database = bool(getattr(settings, "DATABASES", None))
    if has_database:
        settings.DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "assay-throwaway.sqlite3"}}
    application = importlib.import_module("django.core.wsgi").get_wsgi_application()
    if has_database:
        importlib.import_module("django.core.management").call_command("migrate", run_syncdb=True, verbosity=0)
    return application


def _from_asgi(application: Any) -> Any:
    """The project need not have a server installed."""
    import asyncio

    loop = asyncio.new_event_loop()
    lifespan = application.router.lifespan_context(application)
    state = loop.run_until_complete(lifespan.__aenter__()) or {}

    def serve(environ: dict[str, Any], start: Callable[..., object], _kept_open: object = lifespan) -> Iterable[bytes]:
        names = [name for name in environ if name.startswith(("HTTP_", "CONTENT_"))]
        headers = [(name.replace("HTTP_", "", 1).replace("_", "-").lower(), environ[name]) for name in names]
        scope = {
            "type": "http",
            "method": environ["REQUEST_METHOD"],
            "path": environ["PATH_INFO"].encode("latin-1").decode(errors="replace"),
            "query_string": environ["QUERY_STRING"].encode("latin-1"),
            "headers": [(name.encode(), value.encode("latin-1")) for name, value in headers if value],
            "client": ("127.0.0.1", 0),
            "state": dict(state),
        }
        unread, chunks = [{"type": "http.request", "body": _body(environ)}], []

        async def receive() -> Any:
            return unread.pop() if unread else await loop.create_future()

        async def send(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.start":
                pairs = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in message["headers"]]
                start(f"{message['status']} -", pairs)
            chunks.append(message.get("body", b""))

        loop.run_until_complete(application(scope, receive, send))
        return chunks

    return serve


def _function(module: ModuleType, name: str) -> Any:
    function: Any = module
    for part in name.split("."):
        is_method = inspect.isclass(function) and inspect.isfunction(inspect.getattr_static(function, part))
        function = getattr(_call(function, {}) if is_method else function, part)

    def serve(environ: dict[str, Any], start: Callable[..., object]) -> Iterable[bytes]:
        call = json.loads(_body(environ))
        try:
            status, text = "200 Returned", _shown(_call(function, call["arguments"], call.get("binary", False)))
        except Exception as error:
            status, text = "500 Broken" if isinstance(error, _BROKEN) else "400 Raised", repr(error)
        start(status, [("Content-Type", "text/plain")])
        return [text.encode(errors="replace")]

    return serve


def _call(function: Any, arguments: list[Any] | dict[str, Any], binary: bool = False) -> Any:
    """Arguments by name are completed with a filler for each other parameter that has no default."""
    if isinstance(arguments, list):
        return function(*arguments)
    given = {name: value.encode() if binary else value for name, value in arguments.items()}
    for name, each in inspect.signature(function).parameters.items():
        if each.default is each.empty and each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
            given.setdefault(name, 1 if each.annotation in (int, "int") else "1")
    return function(**given)


def _shown(result: Any) -> str:
    if inspect.iscoroutine(result):
        result = importlib.import_module("asyncio").run(result)
    if hasattr(result, "read"):
        return str(result.read())
    return str(list(result) if hasattr(result, "__next__") else result)


def _body(environ: dict[str, Any]) -> bytes:
    return bytes(environ["wsgi.input"].read(int(environ.get("CONTENT_LENGTH") or 0)))


def _main(job: dict[str, Any]) -> None:
    module = _import(Path(job["root"]), Path(job["file"]))
    served = _function(module, job["function"]) if job["function"] else _application(module)
    if watch := job["watch"]:
        _watch(watch["file"], range(watch["line"], watch["end_line"] + 1), watch["witness"])
    make_server("127.0.0.1", 0, served).serve_forever()


if __name__ == "__main__":
    _main(json.loads(sys.argv.pop()))
