"""Python's values in the plain form in which the native module reads settings."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

_LISTS = {"wall_values", "layers", "wall_layers", "floor_layers", "wall_properties"}
# As many as a sweep has rows. A range or an iterator may have no end.
_MOST_VALUES = 10_000_000


def plain(value: Any) -> object:
    """The number, list or dictionary for a value that JSON does not know."""
    if hasattr(value, "tolist") and getattr(value, "size", 0) <= _MOST_VALUES:
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if not isinstance(value, Iterable):
        raise TypeError(f"a {type(value).__name__} cannot be a setting")
    values = list(islice(getattr(value, "flat", value), _MOST_VALUES + 1))
    if len(values) > _MOST_VALUES:
        raise ValueError(f"a setting has at most {_MOST_VALUES} values")
    return values


def load_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Lets a mapping stand for a list of pairs, and one value for a list of it."""

    def listed(name: str, value: Any) -> Any:
        if isinstance(value, Mapping):
            return list(value.items())
        if name not in _LISTS:
            return value
        return (
            [value] if isinstance(value, str) or not isinstance(value, Iterable) else plain(value)
        )

    return {name: listed(name, value) for name, value in options.items() if value is not None}
