"""Puts the application together, and serves it on a socket."""

from __future__ import annotations

import errno
import gc
import ipaddress
import signal
import socket
from contextlib import closing, suppress
from types import FrameType

import uvicorn
from fastapi import FastAPI

from assay import __version__
from assay.errors import UsageError
from assay.jobs.admission import Admission
from assay.jobs.queue import Queue
from assay.server import api, problems
from assay.server.guard import Access, Guard
from assay.server.pages import lists, rendering, runs
from assay.server.site import Site
from assay.store import Store
from assay.tracking.arrivals import Arrivals


def application(site: Site, access: Access) -> Guard:
    app = FastAPI(
        title="Assay",
        version=__version__,
        openapi_url="/api/openapi.json",
        # These pages would load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    problems.handle_in(app)
    app.include_router(api.router)
    for pages in (lists, runs):
        app.include_router(pages.router, include_in_schema=False)
    return Guard(app, access)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = "it is in use; choose another with --port" if error.errno == errno.EADDRINUSE else error.strerror
        raise UsageError(f"cannot listen on {host}, port {port}: {cause}") from None
    # Connections inherit it. Without it, a body waits 40 ms for the headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def address(listener: socket.socket) -> str:
    """Where a browser on this machine finds it."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(listener: socket.socket, store: Store, queue: Queue, admission: Admission, access: Access) -> None:
    """Until Ctrl-C or SIGTERM."""
    site = Site(store, queue, admission, Arrivals(store))

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            site.closing.set()
            super().handle_exit(sig, frame)

    config = uvicorn.Config(
        application(site, access),
        lifespan="off",
        ws="none",
        log_level="warning",
        # The link that signs in holds the token.
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    # Uvicorn raises the signal again once it has stopped, and the worker must still hand its job back.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(site.arrivals):
        site.arrivals.catch_up()
        rendering.warm_up()
        # A full search for garbage among all that is imported would hold up a page.
        gc.freeze()
        Server(config).run([listener])
