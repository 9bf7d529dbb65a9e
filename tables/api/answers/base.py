from datetime import datetime
from typing import Self

from pydantic import BaseModel, ConfigDict


class Shape(BaseModel):
    """A frozen piece of JSON. A field's docstring goes into the reference, and a released field never changes."""

    model_config = ConfigDict(
        frozen=True, use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
    )

    def at(self, now: datetime) -> Self:
        """With the seconds that pass filled in. They are left out until it is sent, so that it can be kept."""
        return self
