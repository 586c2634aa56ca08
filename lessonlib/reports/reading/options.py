"""How a message spells an option: as a keyword in Python, and as a flag on the command line."""

import shlex
from contextvars import ContextVar

from ...common.errors import InputError

AS_FLAGS = ContextVar("as_flags", default=False)
FLAGS = {"scores": "--score"}


def option(name: str) -> str:
    return _flag(name) if AS_FLAGS.get() else f"`{name}`"


def setting(name: str, value: str) -> str:
    """An option with its value, ready to paste."""
    return _flag_with(name, value) if AS_FLAGS.get() else f"{name}={value!r}"


def either_way(name: str, value: str) -> str:
    """Both spellings, for a report's own text, which anyone may be sent."""
    return f"{_flag_with(name, value)} (in Python, {name}={value!r})"


def ask(message: str, name: str, value: str) -> InputError:
    """An error that ends with the option that settles it, and has that as `.option`."""
    error = InputError(f"{message} {setting(name, value)}{'' if AS_FLAGS.get() else '.'}")
    vars(error)["option"] = (name, value)
    return error


def _flag(name: str) -> str:
    return FLAGS.get(name, f"--{name.replace('_', '-')}")


def _flag_with(name: str, value: str) -> str:
    looks_like_a_flag = value.startswith("-") and not value[1:].isdigit()
    return f"{_flag(name)}{'=' if looks_like_a_flag else ' '}{shlex.quote(value)}"
