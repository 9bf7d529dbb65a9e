"""What a rulebook is made of: sections of settings, each with a plain sentence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails


class Frozen(BaseModel):
    """A validated value that is stored as JSON or TOML. An unknown key is an error, so a typo cannot pass."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    if any(character < " " or "\x7f" <= character <= "\x9f" for character in text):
        raise ValueError("this holds a character that cannot be printed")
    return text


Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), AfterValidator(_one_line)]


@dataclass(frozen=True)
class Says:
    """A setting's sentence: one with `{}` for a number or several, or one for each value."""

    words: str | Mapping[Any, str]
    one: str = ""  # for 1, where `words` would put it in the plural
    off: str = ""  # for 0 or no numbers, where that switches the rule off
    silent_when_off: bool = False  # there is then nothing for a player to know
    # The settings that must be on (True) or off (False) for this one to matter.
    only_if: Mapping[str, bool] = field(default_factory=dict)

    def of(self, value: object) -> str:
        if not isinstance(self.words, str):
            return self.words[value]
        if isinstance(value, tuple):
            return self.words.format(" and ".join(", ".join(map(str, value)).rsplit(", ", 1))) if value else self.off
        return (self.off if value == 0 else self.one if value == 1 else "") or self.words.format(f"{value:,}")


@dataclass(frozen=True)
class Setting:
    """What an editor or a reference page needs. Numbers, alone or in a list, have bounds; the rest has choices."""

    name: str
    says: Says
    default: bool | int | str | tuple[int, ...]
    choices: tuple[bool | str, ...]
    least: int | None
    most: int | None

    @classmethod
    def declared(cls, name: str, says: Says, info: FieldInfo) -> "Setting":
        is_list = get_origin(info.annotation) is tuple
        notes = (get_args(get_args(info.annotation)[0])[1] if is_list else info).metadata
        least, most = (
            next((getattr(note, bound) for note in notes if hasattr(note, bound)), None) for bound in ("ge", "le")
        )
        choices = (True, False) if info.annotation is bool else () if is_list else get_args(info.annotation)
        return cls(name, says, info.default, choices, least, most)

    @property
    def is_list(self) -> bool:
        return isinstance(self.default, tuple)


class Section(Frozen):
    """One topic of a rulebook. Declare a setting as `name: Annotated[type, Says(...)] = standard_value`."""

    title: ClassVar[str]
    # Sentences that are true whatever the settings, cited by name like them.
    fixed: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def settings(cls) -> dict[str, Setting]:
        return {
            name: Setting.declared(name, note, info)
            for name, info in cls.model_fields.items()
            for note in info.metadata
            if isinstance(note, Says)
        }

    def cite(self, name: str) -> str:
        return self.fixed[name] if name in self.fixed else self._says(name).of(getattr(self, name))

    def applies(self, name: str) -> bool:
        if self._says(name).silent_when_off and not getattr(self, name):
            return False
        return all(bool(getattr(self, other)) is on for other, on in self._says(name).only_if.items())

    def sentences(self) -> list[str]:
        """For the rules page, which leaves out the settings that others have made idle."""
        return [*self.fixed.values(), *(self.cite(name) for name in self.settings() if self.applies(name))]

    def _says(self, name: str) -> Says:
        return next(note for note in type(self).model_fields[name].metadata if isinstance(note, Says))


def fault_words(fault: ErrorDetails) -> str:
    """What one of our own checks said, or else what pydantic says."""
    return str(fault["ctx"]["error"]) if fault["type"] == "value_error" else fault["msg"]


def first_fault(error: ValidationError) -> str:
    """One line that names the setting at fault."""
    fault = error.errors()[0]
    message = fault_words(fault)
    where = ".".join(str(part) for part in fault["loc"])
    return f"{where}: {message}" if where else message
