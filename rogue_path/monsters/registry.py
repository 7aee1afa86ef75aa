"""Classes by name."""

from collections.abc import Callable
from typing import Any, TypeVar

_Base = TypeVar("_Base")
_Class = TypeVar("_Class", bound=type[Any])


class Registry(dict[str, type[_Base]]):
    def register(self, name: str) -> Callable[[_Class], _Class]:
        """A class decorator that makes the class available under this name."""

        def add(cls: _Class) -> _Class:
            self[name] = cls
            return cls

        return add
