"""The kinds of question, one file for each lesson. They hold the answers."""

import importlib
import pkgutil

from ..kinds import Kind

_MODULES = (importlib.import_module(m.name) for m in pkgutil.iter_modules(__path__, f"{__name__}."))
KINDS = {
    module.__name__[-2:]: [item for item in vars(module).values() if isinstance(item, Kind)]
    for module in _MODULES
}
