"""Finds the IBus daemon, makes the engine known to it, and serves until one of them ends."""

import asyncio
import shutil
import signal
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.bus_messages import message_bus
from jeepney.io.asyncio import DBusConnection, DBusRouter, open_dbus_connection
from jeepney.io.common import RouterClosed
from jeepney.wrappers import unwrap_msg

from ngram_tui.cli.ibus import wire
from ngram_tui.cli.ibus.engine import Engine
from ngram_tui.cli.ibus.keyboard import Keyboard
from ngram_tui.cli.ibus.service import Service
from ngram_tui.errors import NgramError
from ngram_tui.notices import tell

_IBUS = DBusAddress("/org/freedesktop/IBus", "org.freedesktop.IBus", "org.freedesktop.IBus")
_LEAVING_SECONDS = 15


def daemon_address() -> str:
    if not shutil.which("ibus"):
        raise NgramError("The input method needs IBus. Install your system's `ibus` package.")
    return subprocess.run(["ibus", "address"], capture_output=True, text=True).stdout.strip()


async def _connect(address: str) -> DBusConnection:
    try:
        return await open_dbus_connection(address)
    except (OSError, ValueError):
        raise NgramError("IBus is not running here. Start it with `ibus-daemon -d`.") from None


async def _ask(router: DBusRouter, method: str, signature: str | None = None, *body: object) -> Any:
    return unwrap_msg(
        await router.send_and_get_reply(new_method_call(_IBUS, method, signature, body))
    )


async def _current_engine(router: DBusRouter) -> str:
    try:
        return wire.string_in(*await _ask(router, "GetGlobalEngine"))
    except DBusErrorResponse:
        return ""


@asynccontextmanager
async def _as_current_engine(address: str, engine_bus: DBusConnection) -> AsyncIterator[None]:
    """Make ours the current engine, and bring the earlier one back at the end."""
    async with await _connect(address) as bus, DBusRouter(bus) as router:
        earlier = await _current_engine(router)
        try:
            await _ask(router, "SetGlobalEngine", "s", wire.ENGINE_NAME)
        except DBusErrorResponse as error:
            raise NgramError(f"IBus refused the input method: {error.data[0]}") from None
        yield
        # When our connection closes, IBus drops whichever engine is current. So that comes first.
        with suppress(DBusErrorResponse, RouterClosed, OSError):
            await engine_bus.close()
            async with asyncio.timeout(_LEAVING_SECONDS):
                while await _current_engine(router) == wire.ENGINE_NAME:
                    await asyncio.sleep(0.01)
                await _ask(router, "SetGlobalEngine", "s", earlier)


async def serve(address: str, engine: Engine, is_started_by_ibus: bool) -> None:
    keyboard, bus = Keyboard(), await _connect(address)
    if is_started_by_ibus:
        await bus.send(message_bus.RequestName(wire.COMPONENT_NAME))
    else:
        async with DBusRouter(bus) as router:
            await _ask(router, "RegisterComponent", "v", wire.component())
    serving = asyncio.create_task(Service(bus, engine, keyboard).run())
    with suppress(EOFError, ConnectionError):  # IBus has ended
        async with nullcontext() if is_started_by_ibus else _as_current_engine(address, bus):
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                asyncio.get_running_loop().add_signal_handler(number, serving.cancel)
            tell(f"The input method is on. {engine.switch_key} turns suggestions off and on.")
            with suppress(asyncio.CancelledError):
                await serving
