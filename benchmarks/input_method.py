"""A key's round trip through the real IBus daemon and the input method, and its cost at rest."""

import time
from contextlib import nullcontext
from pathlib import Path

from benchmarks.bench import Missing, timed
from benchmarks.interfaces import keys_to_type
from benchmarks.typed import percentiles
from ngram_tui.cli.ibus import wire
from tests.cli.ibus.desktop import Desktop, missing

_IBUS = "org.freedesktop.IBus"
_AS_GTK = 41  # capabilities: a preedit, the focus and surrounding text
_BETWEEN_KEYS, _REST = 0.03, 10  # seconds


def _round_trips(bus, typed):
    from jeepney import DBusAddress, new_method_call

    def call(address, *method):
        return bus.send_and_get_reply(new_method_call(address, *method)).body

    daemon = DBusAddress("/org/freedesktop/IBus", _IBUS, _IBUS)
    [path] = call(daemon, "CreateInputContext", "s", ("gtk3-im:bench",))
    field = DBusAddress(path, _IBUS, f"{_IBUS}.InputContext")
    call(field, "SetCapabilities", "u", (_AS_GTK,))
    call(field, "FocusIn")
    for end, key in enumerate(typed, 1):
        time.sleep(_BETWEEN_KEYS)
        yield timed(call, field, "ProcessKeyEvent", "uuu", (ord(key), 0, 0))
        call(field, "SetSurroundingText", "vuu", (wire.text(typed[:end]), end, end))


def _cpu_milliseconds(pid):
    """The time for which a process and its children have run, in all their threads."""
    threads = list(Path(f"/proc/{pid}/task").iterdir())
    own = sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e6
    children = [child for each in threads for child in (each / "children").read_text().split()]
    return own + sum(map(_cpu_milliseconds, children))


def _measure(bench, desktop, has_engine=True):
    from jeepney.io.blocking import open_dbus_connection

    running = desktop.engine(bench.environment()["NGRAM_HOME"]) if has_engine else nullcontext()
    address = desktop.run("ibus", "address").strip()
    with running as engine, open_dbus_connection(address) as bus:
        seconds = percentiles(list(_round_trips(bus, keys_to_type(bench))))
        if not engine:
            return [seconds]
        time.sleep(bench.size(2, 0.1))  # the transformer finishes reading ahead
        before = _cpu_milliseconds(engine.pid)
        time.sleep(bench.size(_REST, 0.1))
        return seconds, f"{_cpu_milliseconds(engine.pid) - before:.1f}"


def keys_and_rest(bench):
    if lacking := missing():
        raise Missing(f"The input method needs {', '.join(lacking)}; `.ci/run` lists the packages.")
    yield "Engine", "A key, p50 / p99 ms", f"CPU ms in {_REST} s at rest"
    with Desktop() as desktop:
        desktop.open().run("ibus", "engine", "xkb:us::eng")
        yield "IBus's own, which predicts nothing", *_measure(bench, desktop, has_engine=False)
        yield "ngram, untrained", *_measure(bench, desktop)
        with bench.optional(), bench.with_transformer():
            yield "ngram, with the transformer", *_measure(bench, desktop)
