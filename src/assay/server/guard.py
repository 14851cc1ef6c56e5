"""What every request must pass before any page or call sees it: its Host, its Origin, the token and its size."""

from __future__ import annotations

import hmac
import re
from collections.abc import Sequence
from urllib.parse import parse_qs

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assay.errors import UsageError
from assay.server import problems
from assay.server.pages import rendering

MAX_BODY_BYTES = 64_000
MAX_UPLOAD_BYTES = 100_000_000
UPLOADS = "/api/uploads"

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::(?P<port>[0-9]{1,5}))?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    # With `no-referrer`, browsers would send our own forms with the Origin `null`.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Access:
    """`names` are the hosts, besides loopback, by which the server may be reached."""

    def __init__(self, token: str, names: Sequence[str] = ()) -> None:
        if not re.fullmatch(r"[!-~]+", token):
            raise UsageError("ASSAY_TOKEN must be printable ASCII without spaces")
        for name in names:
            if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*", name):
                raise UsageError(f"a host is a name or an address, without a scheme or a port, not {name!r}")
        self.token = token
        self.cookie = hmac.new(token.encode(), b"cookie", "sha256").hexdigest()
        self.names = frozenset((*_LOOPBACK, *map(str.lower, names))) - {"0.0.0.0", "::"}


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        limit = MAX_UPLOAD_BYTES if scope["path"] == UPLOADS else MAX_BODY_BYTES
        request = Request(scope, _limited(receive, limit))
        try:
            answer = await self._answer(request, limit)
        except HTTPException as refusal:
            answer = problems.as_json(refusal)
        await (answer or self._app)(scope, request.receive, send_with_headers)

    async def _answer(self, request: Request, limit: int) -> Response | None:
        """None lets the request through."""
        host, origin = request.headers.get("host", "").lower(), request.headers.get("origin")
        if not (named := _HOST.fullmatch(host)) or (named["name"] or named["address"]) not in self._access.names:
            raise HTTPException(403, "this server does not answer to that Host; see `assay serve --allow-host`")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, "requests from other origins are refused")
        # Browsers do not keep the cookies of one host's ports apart.
        cookie, path = f"assay{named['port'] or ''}", request.scope["path"]
        if (request.method, path) == ("POST", "/sign-in"):
            form = parse_qs((await request.body()).decode(errors="replace"))
            return self._sign_in(request, cookie, form.get("token", [""])[0], form.get("then", ["/"])[0])
        if (request.method, path) == ("GET", "/") and "token" in request.query_params:
            return self._sign_in(request, cookie, request.query_params["token"], "/")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        if not (scheme.lower() == "bearer" and _same(bearer.strip(), self._access.token)):
            if not _same(request.cookies.get(cookie, ""), self._access.cookie):
                return _unauthorised(request)
            if request.method not in ("GET", "HEAD") and origin is None:
                raise HTTPException(403, "a change needs an Origin with the cookie, or `Authorization: Bearer`")
        if (request.method, path) == ("POST", "/sign-out"):
            response = RedirectResponse("/", 303)
            response.delete_cookie(cookie)
            return response
        if int(request.headers.get("content-length", 0)) > limit:
            raise _too_large(limit)
        return None

    def _sign_in(self, request: Request, cookie: str, token: str, then: str) -> Response:
        then = then if re.fullmatch(r"/(?:[a-z][\w/?&=%+.-]*)?", then, re.ASCII) else "/"
        if not _same(token.strip(), self._access.token):
            return rendering.sign_in(then, was_wrong=True)
        response = RedirectResponse(then, 303)
        response.set_cookie(cookie, self._access.cookie, httponly=True, secure=request.scope["scheme"] == "https")
        return response


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def _unauthorised(request: Request) -> Response:
    if problems.wants_page(request):
        query = request.scope["query_string"].decode(errors="replace")
        return rendering.sign_in(request.scope["path"] + (query and f"?{query}"), was_wrong=False)
    advice = "send the token as `Authorization: Bearer TOKEN`"
    return problems.as_json(HTTPException(401, advice, {"WWW-Authenticate": "Bearer"}))


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"the body is over the limit of {limit:,} bytes")


def _limited(receive: Receive, limit: int) -> Receive:
    """For a body that does not announce its length."""
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        if (size := size + len(message.get("body", b""))) > limit:
            raise _too_large(limit)
        return message

    return counting
