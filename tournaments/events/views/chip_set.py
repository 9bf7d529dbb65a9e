"""The chips that a venue owns."""

from django.http import HttpRequest, HttpResponse
from pydantic import ValidationError

from rules_engine.errors import Refusal
from rules_engine.rules.setting import first_fault
from rules_engine.structure.chip_set import MAX_COLOURS, MAX_VALUE, ChipSet
from tournaments.accounts.services import staff
from tournaments.core import access
from tournaments.core.change import change_venue
from tournaments.core.views.declaring import reads
from tournaments.core.views.pages import venue_page
from tournaments.core.views.taps import ask, get_or_post, respond
from tournaments.core.whole_numbers import whole_number
from tournaments.events import inputs
from tournaments.models import Power


@reads(inputs.Chips)
@get_or_post
def chip_set(request: HttpRequest, code: str) -> HttpResponse:
    venue, director = access.venue_for(request, code, Power.DIRECT)
    if request.method == "GET":
        return venue_page(request, venue, "director/chip_set.html", {})
    outcome = change_venue(
        ask(request, director, ""), venue.pk, lambda c: staff.set_chips(c, _read(inputs.Chips.read(request.POST)))
    )
    return respond(request, outcome, goto=request.path)


def _read(sent: inputs.Chips) -> ChipSet:
    rows = [row for row in sent.rows if row.value or row.colour or row.count]
    if not 1 <= len(rows) <= MAX_COLOURS:
        raise Refusal(f"A set has 1 to {MAX_COLOURS} colours.")
    chips = [
        {
            "value": whole_number(row.value, f"row {at}: the value", 1, MAX_VALUE),
            "count": whole_number(row.count, f"row {at}: the number of chips", 1, 1_000_000),
            "colour": row.colour,
            "hex": row.hex,
        }
        for at, row in enumerate(rows, 1)
    ]
    if nameless := next((at for at, chip in enumerate(chips, 1) if not chip["colour"]), None):
        raise Refusal(f"Row {nameless}: name the colour.")
    try:
        return ChipSet.model_validate({"chips": chips})
    except ValidationError as error:
        raise Refusal(f"{first_fault(error).capitalize()}.") from None
