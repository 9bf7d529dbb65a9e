"""The one way to say no."""

from enum import StrEnum, auto


class Code(StrEnum):
    """Why, for a program, which must not have to read sentences. The names are published, so they never change."""

    REFUSED = auto()  # for any cause that has no name of its own
    KEY_REUSED = auto()
    TRY_AGAIN = auto()


class Refusal(Exception):
    """A request that was not carried out. `message` is for the person who made it; `rule` is the house rule, if any."""

    def __init__(self, message: str, rule: str = "", *, code: Code = Code.REFUSED) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.code = code
