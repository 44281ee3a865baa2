"""Repeats published experiments, and prints the Markdown tables of docs/validation.md.

It needs the Python package. Every run is seeded, so the tables are the same on any back end. A
chain that does not mix stops the script, since its figures would prove nothing, and so does a
finding of that page that no longer holds.
"""

import argparse
import warnings
from pathlib import Path

from validation import curves, real, scale_free
from validation.common import Settings

import nullnet

PARTS = {
    "scale-free": scale_free.run,
    "motifs": real.motifs,
    "internet": real.internet,
    "curves": curves.run,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--networks", type=Path, help="real networks; skipped without it")
    parser.add_argument("--figures", type=Path, help="a folder for the figures; none without it")
    parser.add_argument("--only", choices=PARTS, action="append", help="run only this part")
    parser.add_argument("--quick", action="store_true", help="small graphs and few samples")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.networks:
        for name in (real.COLI, real.INTERNET):
            if not (args.networks / name).is_file():
                parser.error(f"{args.networks} has no {name}")
    if args.figures:
        args.figures.mkdir(parents=True, exist_ok=True)

    warnings.simplefilter("error", nullnet.RunWarning)
    settings = Settings(args.seed, args.quick, args.networks, args.figures)
    for name in args.only or PARTS:
        PARTS[name](settings)


if __name__ == "__main__":
    main()
