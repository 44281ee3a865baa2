"""The kinds of row that suites are made of, and how each is measured."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from . import peers
from .graphs import Subject
from .ours import Nullnet, OurTime, Request
from .timing import Call, Failed, PeerTime, Unfinished, time_call

# The peers' share of a row: pieces of work, each with its alternatives and how often it is done.
Pieces = list[tuple[list[Call], float]]


@dataclass(frozen=True)
class Race:
    """nullnet against a peer."""

    work: str
    graph: str
    request: Request
    pieces: Callable[[OurTime], Pieces]
    targets: tuple[float, ...] = (3,)  # Ratios, rising.
    peer: str = ""  # Only calls whose name starts so take part.
    through: str = "library"  # Or "command" or "python": a method of Nullnet.
    checked: bool = False  # Whether both sides measure the same graph.

    @property
    def title(self) -> str:
        return f"{self.work} | {self.graph} | {self.through}"


@dataclass(frozen=True)
class Bound:
    """A figure of nullnet's alone."""

    work: str
    graph: str
    figure: Callable[[Nullnet], float]
    unit: str
    target: float
    at_most: bool = True

    @property
    def title(self) -> str:
        return f"{self.work} | {self.graph}"


@dataclass
class Outcome:
    race: Race
    ours: list[OurTime] = field(default_factory=list)  # For each SIMD level.
    theirs: list[tuple[PeerTime, float]] = field(default_factory=list)  # With how often.
    agrees: bool | None = None
    trouble: str = ""
    failed: bool = False

    @property
    def peer_seconds(self) -> float:
        return sum(time.seconds * times for time, times in self.theirs)

    def ratio(self, level: int = 0) -> float | None:
        if not self.theirs or level >= len(self.ours):
            return None
        return self.peer_seconds / self.ours[level].seconds


def same_values(ours: Mapping[str, float], theirs: Mapping[str, float]) -> bool:
    """Column by column, over those that both have, of which there must be some."""
    pairs = [(ours[name], theirs[name]) for name in ours.keys() & theirs.keys()]
    return bool(pairs) and all(
        math.isclose(x, y, rel_tol=1e-6, abs_tol=1e-12) or (math.isnan(x) and math.isnan(y))
        for x, y in pairs
    )


class Referee:
    """Runs races, and times each of the peers' calls only once."""

    def __init__(self, builds: list[Nullnet], budget: float) -> None:
        self.builds = builds
        self.budget = budget
        self.times: dict[Call, PeerTime] = {}

    def time(self, call: Call, enough: float) -> PeerTime:
        """A slow call runs on until it has lost, which takes `enough` seconds, within reason."""
        if call not in self.times:
            limit = min(max(4 * self.budget, 1.1 * enough), 20 * self.budget)
            self.times[call] = time_call(call, self.budget, limit)
        return self.times[call]

    def run(self, race: Race) -> Outcome:
        outcome = Outcome(race)
        try:
            for build in self.builds:
                outcome.ours.append(getattr(build, race.through)(race.request))
            for calls, times in race.pieces(outcome.ours[0]):
                enough = race.targets[-1] * outcome.ours[-1].seconds / times
                found = [self.time(c, enough) for c in calls if c.name.startswith(race.peer)]
                if found:
                    outcome.theirs.append((min(found, key=lambda time: time.seconds), times))
                answers = [time.values for time in found if time.values is not None]
                if race.checked and answers:
                    outcome.agrees = all(
                        same_values(ours.values, answer)
                        for ours in outcome.ours
                        for answer in answers
                    )
        except Unfinished:
            outcome.trouble = f"nullnet took over {self.builds[0].limit:g} s with its set-up"
        except Failed as error:
            outcome.trouble, outcome.failed, outcome.theirs = str(error), True, []
        return outcome


def measuring(
    subject: Subject, stats: str, targets: tuple[float, ...] = (3,), peer: str = ""
) -> Race:
    def pieces(ours: OurTime) -> Pieces:
        if stats in ("attack.degree", "attack.betweenness"):
            return [(peers.attack(subject, stats.removeprefix("attack."), ours.values[stats]), 1)]
        return [(peers.statistic(subject, stats), 1)]

    request = Request(subject, stats=stats, sweeps=0)
    return Race(stats, subject.name, request, pieces, targets, peer, checked=True)


def switching(
    subject: Subject, sweeps: int, targets: tuple[float, ...] = (3,), peer: str = ""
) -> Race:
    return Race(
        f"switching, {sweeps} sweeps",
        subject.name,
        Request(subject, sweeps=sweeps),
        lambda _: [(peers.switching(subject, sweeps), 1)],
        targets,
        peer,
    )


def generating(
    model: str,
    calls: Callable[[], list[Call]] = list,
    subject: Subject | None = None,
    sweeps: int | None = None,
    targets: tuple[float, ...] = (3,),
) -> Race:
    work = model.replace(":file={groups}", "") + ("" if sweeps is None else f", {sweeps} sweeps")
    request = Request(subject, model, sweeps=sweeps)
    return Race(work, subject.name if subject else "", request, lambda _: [(calls(), 1)], targets)


def default_statistics(subject: Subject) -> list[str]:
    """The default set for a graph of modest size, grouped by the peers' calls."""
    first = "triads" if subject.directed else "triangles,transitivity,clustering"
    return [first, "assortativity", "components", "diameter,path_length"]


def comparing(
    work: str,
    subject: Subject,
    stats: list[str],
    samples: int,
    through: str = "command",
    sweeps: int | None = None,
    targets: tuple[float, ...] = (3,),
    peer: str = "",
) -> Race:
    """A whole job against a loop with equal sweeps, whose time is the sum of its calls' times."""

    def pieces(ours: OurTime) -> Pieces:
        measured = [(peers.statistic(subject.rewired, name), samples + 1.0) for name in stats]
        return [(peers.switching(subject, ours.sweeps), samples), *measured]

    request = Request(subject, stats=",".join(stats), sweeps=sweeps, samples=samples)
    work = f"{work}, {samples:,} sample{'s' * (samples > 1)}"
    return Race(work, subject.name, request, pieces, targets, peer, through)


def relative(over: Request, under: Request) -> Callable[[Nullnet], float]:
    """The time of a sample of one request over that of another."""
    return lambda build: build.library(over).seconds / build.library(under).seconds
