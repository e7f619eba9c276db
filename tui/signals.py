"""Turns every signal that would end the editor into an orderly exit."""

import asyncio
import os
import signal
from collections.abc import Callable

_FATAL = "HUP INT QUIT TERM ABRT ALRM USR1 USR2 XCPU VTALRM PROF IO PWR STKFLT SYS TRAP"


def on_fatal_signals(leave: Callable[[int], object]) -> None:
    """`leave` gets the exit status. A signal that was ignored, as under nohup, stays ignored."""
    if os.name != "posix":
        return
    named = [getattr(signal, f"SIG{name}", 0) for name in _FATAL.split()]
    real_time = range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1)
    for number in filter(None, [*named, *real_time]):
        if number == signal.SIGTERM or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, leave, 128 + number)
