"""Progress on standard error: a bar in terminals and notebooks, and otherwise a line each minute.

Short runs show neither.
"""

from __future__ import annotations

import sys
import time
from typing import Any

_QUIET_SECONDS = 0.5
_LOG_SECONDS = 60.0


class Progress:
    def __init__(self, wanted: bool | None) -> None:
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._hidden = wanted is False or sys.stderr is None
        self._logs = not (wanted or watched)
        delay = _LOG_SECONDS if self._logs else 0 if wanted else _QUIET_SECONDS
        self._due = time.monotonic() + delay
        self._sampling_began: tuple[float, int] | None = None
        self._bar: Any = None

    def __call__(
        self, stage: str, done: int, total: int, part: int, share: float, left: float | None
    ) -> None:
        """Takes the count of samples or, before there is one, the position within the stage."""
        now = time.monotonic()
        if total and self._sampling_began is None:
            self._sampling_began = now, done
        if self._hidden or now < self._due:
            return
        if not self._logs:
            self._draw(stage if total else _stage_text(stage, part, share, left), done, total)
            return
        self._due = now + _LOG_SECONDS
        line = _stage_text(stage, part, share, left)
        if self._sampling_began:
            began, before = self._sampling_began
            left = (now - began) * (total - done) / (done - before) if done > before else None
            line = f"{stage} {done / total:.0%}, {done:,} of {total:,}{_left_text(left)}"
        print(f"nullnet: {line}", file=sys.stderr, flush=True)

    def _draw(self, text: str, done: int, total: int) -> None:
        if self._bar is None or (total or None) != self._bar.total:
            from tqdm import tqdm

            self.close()
            self._bar = tqdm(
                desc=text,
                total=total or None,
                initial=done,
                unit=" graphs",
                leave=False,
                miniters=0,
                bar_format=None if total else "{desc} [{elapsed}]",
            )
        self._bar.set_description_str(text, refresh=False)
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _stage_text(stage: str, part: int, share: float, left: float | None) -> str:
    if share == 0:
        return stage
    # A pilot ends as soon as its chain has settled.
    bound = "at most " if stage == "pilot" else ""
    return f"{stage}, part {part}: {share:.0%}{_left_text(left, bound)}"


def _left_text(seconds: float | None, bound: str = "") -> str:
    from tqdm import tqdm

    return "" if seconds is None else f", {bound}{tqdm.format_interval(seconds)} left"
