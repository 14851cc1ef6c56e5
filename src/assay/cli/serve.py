"""`assay serve`."""

from typing import Annotated

from typer import Option

from assay.cli import output
from assay.cli.models import ModelFlags, with_model_flags
from assay.errors import UsageError


@with_model_flags
def serve(
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes any free port.")] = 8787,
    host: Annotated[str, Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    roots: Annotated[
        list[str] | None,
        Option("--root", metavar="FOLDER", help="What is under it may be audited. Repeatable. Default: this folder."),
    ] = None,
    git_hosts: Annotated[
        list[str] | None, Option("--git-host", metavar="HOST", help="Git URLs may name this host. Repeatable.")
    ] = None,
    names: Annotated[
        list[str] | None,
        Option("--allow-host", metavar="NAME", help="Another name by which browsers reach this server. Repeatable."),
    ] = None,
    worker: Annotated[bool, Option("--worker/--no-worker", help="Whether this process takes jobs too.")] = True,
    *,
    model_flags: ModelFlags,
) -> None:
    """Start, watch and triage audits in a browser, or through a JSON API.

    Every page and call needs the token: ASSAY_TOKEN, or else a random one that is printed.
    """
    import os
    import secrets
    from contextlib import nullcontext

    from assay.jobs.admission import Admission
    from assay.jobs.queue import Queue
    from assay.jobs.worker import working
    from assay.server import hosting
    from assay.server.guard import Access
    from assay.store import Store

    if not worker and any(value is not None for value in model_flags.values()):
        raise UsageError("with --no-worker this process uses no model; give the model flags to `assay worker`")
    admission = Admission(roots or ["."], git_hosts or [])
    given = os.environ.get("ASSAY_TOKEN")
    access = Access(given or secrets.token_urlsafe(32), [host, *(names or [])])
    with (
        hosting.listen(host, port) as listener,
        Store() as store,
        Queue(store) as queue,
        working(store, queue, model_flags) if worker else nullcontext(),
    ):
        address = hosting.address(listener)
        if not hosting.is_loopback(listener):
            output.warn("warning: this is plain HTTP, and open to the network; put a proxy with TLS in front")
        if given:
            output.emit(f"Assay is at {address}/ and its token is ASSAY_TOKEN")
        else:
            output.emit(f"Assay is at {address}/?token={access.token}")
        hosting.serve(listener, store, queue, admission, access)
