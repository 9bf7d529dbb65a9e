"""Dates and times in a request. Pydantic alone would also take a number, or a time with no seconds."""

import re
from datetime import date
from typing import Annotated

from pydantic import AwareDatetime, BeforeValidator
from pydantic_core import PydanticCustomError

_DATE = r"\d{4}-\d\d-\d\d"
_TIME = r"\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)"


def _written(pattern: str, example: str) -> BeforeValidator:
    def check(value: object) -> object:
        if not (isinstance(value, str) and re.fullmatch(pattern, value, re.ASCII | re.IGNORECASE)):
            raise PydanticCustomError("form", "Input should be written like {example}", {"example": example})
        return value

    return BeforeValidator(check)


Day = Annotated[date, _written(_DATE, "2030-01-31")]
Moment = Annotated[AwareDatetime, _written(f"{_DATE}T{_TIME}", "2030-01-31T19:00:00Z")]
