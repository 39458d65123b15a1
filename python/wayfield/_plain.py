"""Python's values in the plain form in which the native module reads settings."""

from collections.abc import Iterable, Mapping
from typing import Any

_LISTS = {"wall_values", "layers", "wall_layers", "floor_layers", "wall_properties"}


def plain(value: Any) -> object:
    """The number, list or dictionary for a value that JSON does not know."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be a setting")


def load_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Lets a mapping stand for a list of pairs, and one value for a list of it."""

    def listed(name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            return list(value.items())
        is_single = isinstance(value, str) or not isinstance(value, Iterable)
        return [value] if is_single and name in _LISTS else value

    return {name: listed(name, value) for name, value in options.items() if value is not None}
