"""What a write's JSON may hold. A form forgives, but a program's mistyped field must not be taken as left out."""

from codecs import BOM_UTF8
from typing import Annotated, Any

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic import BaseModel, ConfigDict, Field, StrictBool
from pydantic_core import from_json

from tournaments.core.whole_numbers import MAX_ID
from tournaments.models.log import MAX_REASON

Id = Annotated[int, Field(strict=True, ge=1, le=MAX_ID)]
Whole = Annotated[int, Field(strict=True, ge=0, le=MAX_ID)]


class Write(BaseModel):
    """What any write may have."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)

    reason: Annotated[str, Field(max_length=MAX_REASON)] = ""
    """For the log. Overruling needs one."""
    overrule: StrictBool = False
    """Sets aside the house rule that refused this, with the remedy `overrule`. It needs the floor's powers."""
    sure: StrictBool = False
    """Goes on after a warning, which has the remedy `sure`."""


class JsonParser(Parser):
    """Python's own would let through half a character, which no database stores, and nesting without limit."""

    def parse_body(self, request: HttpRequest) -> Any:
        text = request.body.removeprefix(BOM_UTF8)  # which Windows tools put at the start of a file
        return _with_whole_numbers(from_json(text, allow_inf_nan=False))


def _with_whole_numbers(value: Any) -> Any:
    """JSON Schema counts 5.0 as an integer, and some languages write one so."""
    if isinstance(value, dict):
        return {name: _with_whole_numbers(one) for name, one in value.items()}
    if isinstance(value, list):
        return [_with_whole_numbers(one) for one in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
