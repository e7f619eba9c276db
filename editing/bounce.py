"""Ignores a key that an unsteady finger presses twice."""


class BounceFilter:
    def __init__(self) -> None:
        self._last = "", 0.0

    def is_bounce(self, key: str, time: float, milliseconds: int) -> bool:
        """An ignored press starts the wait again, so a run of bounces counts as one press."""
        (last_key, last_time), self._last = self._last, (key, time)
        return key == last_key and 0 <= (time - last_time) * 1000 < milliseconds
