"""Times Python calls in a child process, so that a slow or crashing one cannot stop the run."""

import multiprocessing
import resource
import signal
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

T = TypeVar("T")


class Unfinished(Exception):
    """A call ran out of time."""


class Failed(Exception):
    """A call raised an error, or its process died."""


@dataclass(frozen=True)
class Call:
    """One way for a peer to do a piece of work."""

    name: str
    whole: Callable[[], object]
    # Does about a share of the work, and gives the share that it did.
    part: Callable[[float], float] | None = None
    # Turns what `whole` returns into the columns, by name, that nullnet must agree with; not timed.
    values: Callable[..., Mapping[str, float]] | None = None


@dataclass(frozen=True)
class PeerTime:
    name: str
    seconds: float
    share: float = 1  # Of the work that was timed. The seconds are for all of it.
    finished: bool = True  # If not, the seconds are a lower bound.
    values: Mapping[str, float] | None = None


def in_child(work: Callable[[], T], seconds: float) -> T:
    """What `work` returns in a forked process, which shares the graphs that are already built."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def main() -> None:
        try:
            sender.send(work())
        except Exception as error:  # noqa: BLE001 - whatever a peer raises fails its row alone.
            sender.send(Failed(f"{type(error).__name__}: {error}"))

    child = context.Process(target=main)
    child.start()
    sender.close()
    try:
        if not receiver.poll(seconds):
            raise Failed(f"no answer in {seconds:g} s")
        answer: T = receiver.recv()
    except EOFError:
        child.join()
        if child.exitcode == -signal.SIGPROF:
            raise Unfinished from None
        raise Failed(f"the process ended with status {child.exitcode}") from None
    finally:
        child.kill()
        child.join()
    if isinstance(answer, Failed):
        raise answer
    return answer


def cpu_seconds(who: int = resource.RUSAGE_SELF) -> float:
    # time.process_time moves only in whole ticks once a CPU timer has been set.
    usage = resource.getrusage(who)
    return usage.ru_utime + usage.ru_stime


def timed(work: Callable[[], T], limit: float) -> tuple[float, T]:
    """The CPU seconds and the result. The process ends if `limit` is reached."""
    signal.setitimer(signal.ITIMER_PROF, limit)
    began = cpu_seconds()
    result = work()
    seconds = cpu_seconds() - began
    signal.setitimer(signal.ITIMER_PROF, 0)
    return seconds, result


def best_of_few(work: Callable[[], T], budget: float, limit: float) -> tuple[float, T]:
    best, result = timed(work, limit)
    repeats = max(1, int(budget / 20 / max(best, 1e-5)))

    def repeat() -> None:
        for _ in range(repeats):
            work()

    if repeats > 1:
        best = float("inf")  # One call of a random job says little about the mean.
    for _ in range(3 if repeats > 1 else min(3, int(budget / max(best, 1e-5)))):
        best = min(best, timed(repeat, 0)[0] / repeats)
    return best, result


def extrapolate(
    part: Callable[[float], float], budget: float, limit: float
) -> tuple[float, float] | None:
    """The seconds for all the work and the share timed, or None if all of it is to be timed.

    Only the difference between two shares is scaled up, so a call's fixed cost is not charged.
    """
    share = 1e-4
    fixed, smallest = timed(partial(part, share), limit)
    while (share := share * (4 if fixed < budget / 8 else 16)) < 1:
        seconds, done = timed(partial(part, share), limit)
        fixed = min(fixed, seconds)
        if seconds - fixed > max(budget / 4, fixed / 2) and done > smallest:
            estimate = (seconds - fixed) / (done - smallest)
            return (estimate, done) if estimate > 2 * budget else None
        if seconds / done < budget:
            break
    return None


def time_call(call: Call, budget: float, limit: float) -> PeerTime:
    def work() -> PeerTime:
        if call.part and (estimate := extrapolate(call.part, budget, limit)):
            return PeerTime(call.name, *estimate)
        seconds, result = best_of_few(call.whole, budget, limit)
        return PeerTime(call.name, seconds, values=call.values(result) if call.values else None)

    try:
        return in_child(work, 30 + 10 * limit)
    except Unfinished:
        return PeerTime(call.name, limit, finished=False)
