import asyncio
import signal
import threading

import pytest

from assay.agents.session import Session
from assay.config import Settings


def test_ctrl_c_ends_a_wait_that_the_signal_itself_did_not_wake():
    waited = []

    async def wait_for_a_reply():
        loop = asyncio.get_running_loop()
        # Sent to another thread, it does not break the main one's sleep.
        threading.Timer(0.2, lambda: signal.pthread_kill(threading.get_ident(), signal.SIGINT)).start()
        loop.call_later(60, waited.append, "to the end")
        await loop.create_future()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with (
            Session(Settings(model="host"), ["analysis"], "run").connected() as session,
            pytest.raises(KeyboardInterrupt),
        ):
            session.run(wait_for_a_reply())
    finally:
        signal.signal(signal.SIGINT, before)
    assert waited == []
