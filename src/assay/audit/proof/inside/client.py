"""Makes a harness's calls on the sandbox's loopback."""

from __future__ import annotations

import http.client
import json
from collections.abc import Callable
from http.cookies import SimpleCookie
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

PROBE = "{probe}"

_SECONDS = 3
_MAX_BODY = 1 << 20


class Reply(NamedTuple):
    """`status` is 0 where there was no answer."""

    status: int = 0
    content_type: str = ""
    location: str = ""
    body: str = ""


def send(address: tuple[str, int], call: dict[str, Any], probe: str, cookies: SimpleCookie) -> Reply:
    """Redirects are not followed. `cookies` are sent, and take in those of the reply."""
    filled = _filled(call, lambda text: text.replace(PROBE, probe))
    method, path = call.get("method", "GET"), call.get("path", "/").replace(PROBE, quote(probe, safe=""))
    if "query" in call:
        path += "?" + urlencode(filled["query"])
    headers = {"Host": "localhost", "Cookie": "; ".join(f"{name}={each.coded_value}" for name, each in cookies.items())}
    body = None
    if "arguments" in call:
        method, path, body = "POST", "/", json.dumps(filled)
    elif "json" in call:
        body, headers["Content-Type"] = json.dumps(filled["json"]), "application/json"
    elif "form" in call:
        body, headers["Content-Type"] = urlencode(filled["form"]), "application/x-www-form-urlencoded"
    elif "text" in call:
        body, headers["Content-Type"] = filled["text"], "text/plain"
    connection = http.client.HTTPConnection(*address, timeout=_SECONDS)
    try:
        connection.request(method, path, body.encode() if body else None, headers | filled.get("headers", {}))
        response = connection.getresponse()
        for header in response.headers.get_all("Set-Cookie", ()):
            cookies.load(header)
        text = response.read(_MAX_BODY).decode(errors="replace")
        return Reply(response.status, response.getheader("Content-Type", ""), response.getheader("Location", ""), text)
    except (OSError, ValueError, http.client.HTTPException):
        return Reply()
    finally:
        connection.close()


def _filled(value: Any, fill: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _filled(item, fill) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, fill) for item in value]
    return fill(value) if isinstance(value, str) else value
