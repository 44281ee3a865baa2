"""nullnet-plot: figures of a run directory."""

from __future__ import annotations

import argparse
import sys
import warnings
from collections.abc import Sequence

import matplotlib

from ._core import Error
from ._study import load


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="nullnet-plot", description="Draws a run directory.")
    parser.add_argument("directory", help="what --out wrote")
    parser.add_argument(
        "names", nargs="*", default=[], help="statistics, their groups, or mixing (default: all)"
    )
    parser.add_argument(
        "-o", "--out", required=True, metavar="FILE", help="the figure: .pdf, .svg or .png"
    )
    given = parser.parse_intermixed_args(arguments)
    matplotlib.use("agg")
    try:
        with warnings.catch_warnings(record=True) as caught:
            result = load(given.directory)
        for warning in caught:
            print(f"{parser.prog}: {warning.message}", file=sys.stderr)
        names = [name for text in given.names for name in text.split(",")]
        result.plot(*names, path=given.out)
    except (Error, OSError, ValueError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    except KeyboardInterrupt:
        return 130
    return 0
