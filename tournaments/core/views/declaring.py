"""A view says which inputs and forms it reads, so that a route's fields can be listed without running it."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from django.forms import BaseForm
from django.http.response import HttpResponseBase

from tournaments.core.inputs.base import Input

Declared = type[Input] | type[BaseForm]
V = TypeVar("V", bound=Callable[..., HttpResponseBase])
Sent = TypeVar("Sent", bound=Input)


def reads(*inputs: Declared) -> Callable[[V], V]:
    def declare(view: V) -> V:
        vars(view)["inputs"] = inputs
        return view

    return declare


def declared_by(view: Callable[..., object]) -> tuple[Declared, ...]:
    return getattr(view, "inputs", ())


def input_of(work: Callable[..., object]) -> type[Any]:
    """A tap declares its input as the type of its parameter `sent`."""
    declared: type[Input] = get_type_hints(work)["sent"]
    return declared
