"""Where in a request a field finds its value. A JSON object has a form's names, with a list where a name repeats."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from django.utils.datastructures import MultiValueDict

Data = Mapping[str, object]


class Source(ABC):
    def __init__(self, *names: str) -> None:
        self.names = names

    @abstractmethod
    def take(self, data: Data) -> object:
        """What was sent, unchecked."""


class Last(Source):
    def take(self, data: Data) -> object:
        return data.get(self.names[0])


class Every(Source):
    def take(self, data: Data) -> list[object]:
        return _every(data, self.names[0])


class Columns(Source):
    def take(self, data: Data) -> dict[str, list[object]]:
        return {name: _every(data, name) for name in self.names}


class Among(Source):
    """Whichever of these names were sent."""

    def take(self, data: Data) -> dict[str, object]:
        return {name: data[name] for name in self.names if name in data}


class Prefixed(Source):
    """Such as `stack_7` and `stack_12`, by what follows the prefix."""

    def take(self, data: Data) -> dict[str, object]:
        [prefix] = self.names
        return {name.removeprefix(prefix): self._value(data, name) for name in data if name.startswith(prefix)}

    def _value(self, data: Data, name: str) -> object:
        return data[name]


class PrefixedLists(Prefixed):
    def _value(self, data: Data, name: str) -> list[object]:
        return _every(data, name)


def _every(data: Data, name: str) -> list[object]:
    if isinstance(data, MultiValueDict):
        return data.getlist(name)
    if (value := data.get(name)) is None:
        return []
    return value if isinstance(value, list) else [value]
