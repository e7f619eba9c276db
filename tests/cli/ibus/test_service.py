"""What the service does when the engine stalls, and the command's refusals."""

import asyncio
import os
from threading import Event
from types import SimpleNamespace

from jeepney import DBusAddress, MessageType, new_method_call

from ngram_tui.cli.ibus import service
from ngram_tui.cli.ibus.engine import Choices, Engine
from ngram_tui.cli.ibus.keyboard import Key
from tests.helpers import BIN, refused, run


async def test_keys_pass_while_the_engine_is_stalled(open_predictor, monkeypatch):
    monkeypatch.setattr(service, "STALL_SECONDS", 0.01)
    engine, is_released, pressed = Engine(open_predictor(), Choices()), Event(), []
    engine.press = lambda key: pressed.append(key.text) or is_released.wait()
    calls, sent = asyncio.Queue(), asyncio.Queue()
    bus = SimpleNamespace(receive=calls.get, send=sent.put)
    keyboard = SimpleNamespace(read=lambda keysym, _: Key(chr(keysym), chr(keysym)))
    serving = asyncio.create_task(service.Service(bus, engine, keyboard).run())
    for letter in b"abc":
        address = DBusAddress("/engine", "a.b")
        calls.put_nowait(new_method_call(address, "ProcessKeyEvent", "uuu", (letter, 0, 0)))
    replies = [await sent.get() for _ in range(3)]
    is_released.set()
    serving.cancel()
    await asyncio.wait([serving])
    assert {reply.header.message_type for reply in replies} == {MessageType.method_return}
    assert ([reply.body for reply in replies], pressed) == ([(False,)] * 3, ["a"])


def test_the_command_says_what_is_wrong():
    assert "needs IBus" in refused("ngram-model", "ibus", env=os.environ | {"PATH": str(BIN)})
    assert "takes no options" in refused("ngram-model", "ibus", "remove", "--learn")
    assert "F1 to F24" in run("ngram-model", "ibus", "--switch-key", "a", status=2)
