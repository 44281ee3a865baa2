"""Random network ensembles, drawn and measured on a GPU or on CPU cores.

>>> result = nullnet.compare(G, null="degree", stats=["triangles"], samples=10_000, seed=1)
>>> result.summary
>>> result.plot()

`compare`, `sample` and `measure` mirror the commands of the same names, `graphs` yields the graphs
themselves, and `load` opens a run directory. `list_models` and `list_statistics` show the choices.
"""

from . import _core
from ._catalog import list_models, list_statistics
from ._cohort import Cohort
from ._core import Error, InputError, cuda_device_count
from ._graph import Graph, Graphs
from ._inputs import read
from ._result import Result
from ._study import compare, graphs, load, measure, sample
from ._warnings import RunWarning

__version__ = _core.version()

__all__ = [
    "Cohort",
    "Error",
    "Graph",
    "Graphs",
    "InputError",
    "Result",
    "RunWarning",
    "compare",
    "cuda_device_count",
    "graphs",
    "list_models",
    "list_statistics",
    "load",
    "measure",
    "read",
    "sample",
]

Error.__doc__ = "A failure that is not the caller's doing, such as a full disk or a device fault."
InputError.__doc__ = "Bad input or an impossible request. It is also a ValueError."
for _class in (Cohort, Error, Graph, Graphs, InputError, Result, RunWarning):
    _class.__module__ = __name__
