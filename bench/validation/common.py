"""What the experiments share: their sizes and seed, and the way they print."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

import nullnet


@dataclass(frozen=True)
class Settings:
    seed: int
    quick: bool
    networks: Path | None
    figures: Path | None

    def nodes(self, full: int) -> int:
        return full // 5 if self.quick else full

    def samples(self, full: int) -> int:
        return max(4, full // 25) if self.quick else full

    def draw(self, models: Sequence[str], stats: Sequence[str], samples: int) -> nullnet.Result:
        return nullnet.sample(
            list(models), stats=list(stats), samples=self.samples(samples), seed=self.seed
        )

    def save(self, figure: Figure, name: str) -> None:
        if self.figures:
            figure.savefig(self.figures / name, dpi=130)


def require(holds: object, finding: str) -> None:
    if not holds:
        raise SystemExit(f"This finding does not hold: {finding}.")


def agrees(values: "pd.Series[float]", mean: float, sd: float) -> bool:
    """With a published null, to four standard errors and a quarter of its deviation."""
    return bool(abs(values.mean() - mean) <= sd * (0.25 + 4 / math.sqrt(len(values))))


def spread(values: "pd.Series[float]") -> str:
    """The mean and standard deviation, to two digits of the latter or four decimals."""
    mean, sd = values.mean(), values.std()
    if sd == 0:
        return f"{mean:,.5g}"
    digits = min(4, max(0, 1 - math.floor(math.log10(sd))))
    return f"{mean:,.{digits}f} ± {sd:,.{digits}f}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|")
    print(f"### {title}", "", *lines, "", sep="\n", flush=True)
