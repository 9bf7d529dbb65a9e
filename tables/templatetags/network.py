"""The director's choice of the address that codes carry."""

from typing import Any

from django import template

from tournaments.core import addresses

register = template.Library()


@register.inclusion_tag("director/address_choice.html", takes_context=True)
def address_choice(context: template.Context) -> dict[str, Any]:
    venue, found, chosen = context["venue"], addresses.on_offer(), addresses.chosen()
    has_choice = len(found) > 1 or bool(chosen and found)
    return {
        "venue": venue,
        "shown": has_choice and context["may"].get("direct"),
        "found": found,
        "in_use": addresses.host(context["request"]),
        "chosen": chosen,
        "is_gone": chosen not in ("", *(one.ip for one in found)),
    }
