"""An organisation's players, and what the door needs to know of them."""

from datetime import datetime

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery

from tournaments.core import access
from tournaments.core.names import search_form
from tournaments.imports.duplicates import find_duplicates
from tournaments.models import Ban, Entry, Event, PastResult, Penalty, Player, ReplacedPhone, Score, Venue, sql
from tournaments.tokens import digest

_LONGEST_BAN = sql.Select(
    Ban, "player_id = %s AND (ends_at IS NULL OR ends_at > %s) ORDER BY ends_at DESC NULLS FIRST LIMIT 1"
)
_REPLACED = sql.Select(
    ReplacedPhone, "token_digest = %s AND player.organisation_id = %s ORDER BY replacedphone.id", "player"
)


def longest_ban(player_id: int, now: datetime) -> Ban | None:
    return _LONGEST_BAN.first(player_id, now)


def bans(now: datetime) -> QuerySet[Ban]:
    return Ban.objects.filter(Q(ends_at=None) | Q(ends_at__gt=now))


def declarations(event: Event, player: Player | None, *, has_host: bool = False) -> dict[str, str]:
    """What is not yet known to be true of the player, in words that follow "is", each with its rule."""
    rules, known = event.rulebook.entries, player or Player()
    unknown = {
        "least_age": (known.age_confirmed < rules.least_age, f"{rules.least_age} or over"),
        "members_only": (rules.members_only and not (known.member or has_host), "a member or a member's guest"),
        "employees_may_play": (
            not rules.employees_may_play and not known.no_employee,
            "not an employee or an employee's close family",
        ),
    }
    return {words: rules.cite(name) for name, (needed, words) in unknown.items() if needed}


def listed(organisation_id: int) -> QuerySet[Player]:
    """Without the erased, or the names that were removed as made up. Those are back once they hold an entry again."""
    theirs = Entry.objects.filter(player=OuterRef("pk"))
    made_up = Exists(theirs.filter(why_cancelled=Entry.Why.MADE_UP))
    stands = Exists(theirs.exclude(status=Entry.Status.CANCELLED, checked_in_at=None, paid_in=F("on_tab")))
    has_past = Exists(PastResult.objects.filter(player=OuterRef("pk")))
    return Player.objects.filter(~made_up | stands | has_past, organisation=organisation_id, erased=False)


def named(organisation_id: int, typed: str) -> QuerySet[Player]:
    """Those whose names hold every word."""
    words = search_form(typed[:100]).split()[:5]
    return listed(organisation_id).filter(*(Q(search_name__contains=word) for word in words))


def directory(venue: Venue, typed: str, now: datetime, *, only_here: bool = False) -> QuerySet[Player]:
    """With `only_here`, the events that are counted and dated are this venue's."""
    found = named(venue.organisation_id, typed)
    played = Q(entries__entered_at__isnull=False) & (Q(entries__event__venue=venue) if only_here else Q())
    return found.annotate(
        nights=Count("entries__event", filter=played, distinct=True),
        last_played=Max("entries__event__starts_at", filter=played),
        past_nights=_past_nights(),
        has_points=Exists(Score.objects.filter(player=OuterRef("pk"))),
        barred=Exists(bans(now).filter(player=OuterRef("pk"))),
    ).order_by("search_name", "pk")


def _past_nights() -> Subquery:
    """How many imported nights a player has, or null."""
    theirs = PastResult.objects.filter(player=OuterRef("pk")).values("player")
    return Subquery(theirs.annotate(count=Count("night", distinct=True)).values("count"))


def unfinished_entries(player: Player) -> QuerySet[Entry]:
    """Those that hold a place or wait for one in an event that is not over, or have a bag."""
    live = player.entries.filter(status__in=Entry.LIVE)
    return live.exclude(event__status__in=Event.OVER_FOR_GOOD).select_related("event")


def others_entry(token: str, entry: Entry) -> Entry | None:
    """A live entry that this phone holds for somebody other than the entry's player."""
    holder = access.phone_player(token, entry.event.venue)
    return unfinished_entries(holder).first() if holder and holder.pk != entry.player_id else None


def replaced_phones(token: str, organisation_id: int) -> list[ReplacedPhone]:
    return _REPLACED.all(digest(token), organisation_id)


def penalties(player_id: int, only_at: Venue | None = None) -> QuerySet[Penalty]:
    """At any of the organisation's events, or only at one venue's. Newest first."""
    given = Penalty.objects.filter(entry__player=player_id, withdrawn=False)
    given = given.filter(entry__event__venue=only_at) if only_at else given
    return given.select_related("entry__event").order_by("-pk")


def everybody(organisation_id: int) -> list[Player]:
    return list(listed(organisation_id).order_by("pk"))


def duplicates(venue: Venue) -> list[tuple[Player, Player, str]]:
    """Each likely pair, the older record first, and why they look alike."""
    known = everybody(venue.organisation_id)
    found = find_duplicates([player.name for player in known], emails=[player.email for player in known])
    return [(known[match.index], player, match.why) for player, (_, match) in zip(known, found, strict=True) if match]


def alike(player: Player, asked: str) -> QuerySet[Player]:
    """Those who could be merged into the player: the one asked for by id or by name, or else their namesakes."""
    others = listed(player.organisation_id).exclude(pk=player.pk)
    others = others.annotate(nights=Count("entries", distinct=True), results=Count("scores", distinct=True))
    others = others.annotate(past_nights=_past_nights())
    if asked.isascii() and asked.isdecimal() and len(asked) < 10:
        return others.filter(pk=int(asked))
    return others.filter(search_name__contains=search_form(asked[:100]) or player.search_name)[:10]
