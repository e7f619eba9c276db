"""The engine's end of IBus's bus: answers each call in order, and signals edits and ghosts.

The engine works on a thread of its own. If it fails or stalls, the program still gets its keys.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_return, new_signal
from jeepney.io.asyncio import DBusConnection

from ngram_tui.cli.ibus import wire
from ngram_tui.cli.ibus.client import Client
from ngram_tui.cli.ibus.engine import Engine, View
from ngram_tui.cli.ibus.field import Edit
from ngram_tui.cli.ibus.keyboard import Key, Keyboard
from ngram_tui.notices import tell

Result = TypeVar("Result")

STALL_SECONDS = 1.0
# GTK applies an edit at once, but queues a key that we have let through. So an edit waits for the
# program to report such keys, or else for this long after the last of them.
REPORT_SECONDS, UNREPORTED_SECONDS = 0.3, 0.05

_ENGINE = DBusAddress("/org/freedesktop/IBus/Engine/1", interface="org.freedesktop.IBus.Engine")
_PROPERTIES = {"FocusId": ("b", True), "ActiveSurroundingText": ("b", True)}
_DROP_ON_LOST_FOCUS = 0  # a preedit's mode
_LEFT = 0xFF51, 105  # a keysym and a key code
_RELEASE = 1 << 30


def _member(message: Message) -> str:
    return message.header.fields.get(HeaderFields.member, "")


class Service:
    def __init__(self, bus: DBusConnection, engine: Engine, keyboard: Keyboard) -> None:
        self._bus, self._engine, self._keyboard = bus, engine, keyboard
        self._thread = ThreadPoolExecutor(1)
        self._stalled: Future[Any] | None = None
        self._calls: deque[Message] = deque()
        self._woken = asyncio.Event()
        self._has_late_evidence = self._is_offer_due = False
        self._client, self._view = Client(), View()
        self._passed_at = 0.0

    async def run(self) -> None:
        """Serve until the bus closes, which raises EOFError or ConnectionError."""
        loop = asyncio.get_running_loop()
        self._engine.on_late_evidence = lambda: loop.call_soon_threadsafe(self._note_late_evidence)
        working = loop.create_task(self._work())
        try:
            while not working.done():
                message = await self._bus.receive()
                if message.header.message_type is MessageType.method_call:
                    self._calls.append(message)
                    self._woken.set()
            working.result()
        finally:
            working.cancel()
            self._thread.submit(self._engine.close).result()

    def _note_late_evidence(self) -> None:
        self._has_late_evidence = True
        self._woken.set()

    async def _work(self) -> None:
        while await self._woken.wait():
            self._woken.clear()
            while self._calls:
                await self._answer(self._calls.popleft())
                await self._make_offer()
            if self._has_late_evidence:
                self._has_late_evidence = False
                await self._act(self._engine.take_late_evidence)
                await self._make_offer()

    async def _make_offer(self) -> None:
        """This comes after a key's answer, so that the program does not wait for a prediction."""
        if self._is_offer_due:
            await self._act(self._engine.make_offer)

    async def _answer(self, call: Message) -> None:
        engine = self._engine
        reply: tuple[Any, ...] = ()
        request: list[Any] = [_member(call), *call.body]
        match request:
            case "ProcessKeyEvent", keysym, _, state:
                reply = "b", (not await self._press(self._keyboard.read(keysym, state)),)
            case "SetSurroundingText", text, cursor, anchor:
                await self._act(lambda: engine.hear(wire.string_in(text), cursor, anchor))
            case "FocusIn" | "FocusInId", *path_and_name:
                await self._serve(name="".join(path_and_name[1:]))
                await self._signal("RequireSurroundingText")
            case ("Enable",):
                await self._signal("RequireSurroundingText")
            case "FocusOut" | "FocusOutId" | "Disable", *_:
                await self._serve()
            # IBus sends these two only when they differ from those of the last field.
            case "SetCapabilities", capabilities:
                await self._serve(capabilities=capabilities)
            case "Set", _, "ContentType", (_, (purpose, hints)):
                await self._serve(purpose=purpose, hints=hints)
            case ("Reset",):
                self._keyboard.reset()
                await self._act(engine.reset)
            case "CandidateClicked", slot, *_:
                await self._act(lambda: engine.choose(slot))
            case "CreateEngine", _:
                self._client = Client()
                reply = "o", (_ENGINE.object_path,)
            case "Get", _, name:
                reply = "v", (_PROPERTIES.get(name, ("b", False)),)
            case "GetAll", _:
                reply = "a{sv}", (_PROPERTIES,)
        await self._bus.send(new_method_return(call, *reply))

    async def _serve(self, **changes: Any) -> None:
        client = self._client = replace(self._client, **changes)
        self._keyboard.reset()
        await self._act(lambda: self._engine.serve(client))

    async def _press(self, key: Key) -> bool:
        """Return whether the program is to get the key."""
        if not self._client.is_field:
            return True
        if not key.name:
            return not key.is_ours
        passes = self._is_stalled or not await self._act(lambda: not self._engine.press(key))
        if passes and key.is_ours:
            await self._wait_for_program()
            await self._edit(Edit(text=key.text))
            return False
        if passes:
            self._passed_at = time.monotonic()
        return passes

    @property
    def _is_stalled(self) -> bool:
        return self._stalled is not None and not self._stalled.done()

    async def _on_thread(self, work: Callable[[], Result]) -> Result | None:
        """None means that the engine has failed or stalled, and will forget the field."""
        running = self._thread.submit(work)
        try:
            if not self._is_stalled:
                async with asyncio.timeout(STALL_SECONDS):
                    return await asyncio.shield(asyncio.wrap_future(running))
        except TimeoutError:
            pass
        except Exception as error:
            # The error's own message might hold the writer's text.
            tell(f"The input method skipped a step, after a {type(error).__name__}.", is_fault=True)
            await asyncio.wait([asyncio.wrap_future(self._thread.submit(self._engine.leave))])
            return None
        self._stalled = self._thread.submit(self._engine.leave)
        return None

    async def _act(self, work: Callable[[], Result]) -> Result | None:
        """Have the engine do something, then bring the program's text and the view up to date."""
        engine = self._engine
        done = await self._on_thread(lambda: (work(), engine.has_edit, engine.view))
        result, has_edit, view = done or (None, False, View())
        if has_edit:
            await self._wait_for_program()
            taken = await self._on_thread(lambda: (engine.take_edit(), engine.view))
            edit, view = taken or (None, View())
            if edit:
                await self._edit(edit)
            else:
                result = None  # the edit can no longer be made
        self._is_offer_due = view is None
        await self._show(view or self._view)
        return result

    async def _wait_for_program(self) -> None:
        while (lag := await self._on_thread(lambda: self._engine.lag)) != 0:
            left = self._passed_at + (REPORT_SECONDS if lag else UNREPORTED_SECONDS)
            if not (report := await self._next_report(left - time.monotonic())):
                break
            text, *cursor_and_anchor = report.body
            hear = partial(self._engine.hear, wire.string_in(text), *cursor_and_anchor)
            await self._on_thread(hear)
            await self._bus.send(new_method_return(report))
        self._woken.set()  # what woke us here may still be waiting its turn

    async def _next_report(self, seconds: float) -> Message | None:
        """A report may overtake keys, since the program has not had those yet."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self._has_focus_moved:
                    for call in self._calls:
                        if _member(call) == "SetSurroundingText":
                            self._calls.remove(call)
                            return call
                    self._woken.clear()
                    await self._woken.wait()
        return None

    @property
    def _has_focus_moved(self) -> bool:
        return any(_member(call).startswith("FocusOut") for call in self._calls)

    async def _edit(self, edit: Edit) -> None:
        if self._has_focus_moved:  # IBus would hand the edit to the next field
            return
        await self._show(self._view._replace(ghost=""))
        if edit.before or edit.after:
            await self._signal(
                "DeleteSurroundingText", "iu", -edit.before, edit.before + edit.after
            )
        if len(edit.text) == 1 and not self._client.may_report_text:
            # Chromium takes a lone character for the key's own, and then carries out the Tab.
            await self._show(self._view._replace(ghost=edit.text))
        if edit.text:
            await self._signal("CommitText", "v", wire.text(edit.text))
        await self._show(self._view._replace(ghost=""))
        for state in (0, _RELEASE) * edit.steps_back:
            await self._signal("ForwardKeyEvent", "uuu", *_LEFT, state)

    async def _show(self, view: View) -> None:
        shown, self._view = self._view, view
        if view.ghost != shown.ghost:
            ghost = wire.text(view.ghost, is_grey=True), 0, bool(view.ghost), _DROP_ON_LOST_FOCUS
            await self._signal("UpdatePreeditText", "vubu", *ghost)
        if view.note != shown.note:
            await self._signal("UpdateAuxiliaryText", "vb", wire.text(view.note), bool(view.note))
        if (view.candidates, view.marked) != (shown.candidates, shown.marked):
            table = wire.lookup_table(view.candidates, view.marked)
            await self._signal("UpdateLookupTable", "vb", table, bool(view.candidates))

    async def _signal(self, name: str, signature: str | None = None, *body: object) -> None:
        await self._bus.send(new_signal(_ENGINE, name, signature, body))
