"""A suspension is a change to the venue. This carries it into the qualifiers and championships that it touches."""

from tables.core.services.act import act
from tournaments.core.change import Ask, Change, EventChange
from tournaments.leagues.selectors import league_finals
from tournaments.models import Entry, Event, Player


def pass_on_places(change: Change, player: Player) -> str:
    """It locks events after their venue, so its change is made with `alone=True`."""
    held = player.entries.filter(status=Entry.Status.ACTIVE, event__started_at=None).exclude(event__final_of="")
    finals = Event.objects.filter(pk__in=held.values("event")).exclude(status__in=Event.OVER).order_by("pk")
    return "".join(_pass_on(change, player, event) for event in finals)


def _pass_on(change: Change, player: Player, event: Event) -> str:
    def ask_again(final: EventChange) -> str:
        # Settling does the rest, as it does for any suspension that the desk has not let through.
        final.event.entries.filter(player=player, status=Entry.Status.ACTIVE).update(vetted=False)
        return ""

    before = league_finals.holders(event)
    act(Ask(change.ask.staff, change.ask.device, now=change.now), event.pk, ask_again)
    if player.pk in (after := league_finals.holders(event)):
        return ""
    heirs = " and ".join(Player.objects.filter(pk__in=after - before).values_list("name", flat=True))
    return f" Their place in {event.name} goes to {heirs}." if heirs else f" They lose their place in {event.name}."
