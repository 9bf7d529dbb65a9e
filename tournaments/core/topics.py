"""The names of the live parts of screens. A name is a kind and ids, joined by colons."""

NO_EVENT = 0  # the clock of a table that no event has borrowed yet
UNPAIRED = 0  # the television that is at an event's own lobby address


def clock(event_id: int) -> str:
    return f"clock:{event_id}"


def field(event_id: int) -> str:
    """The few public figures that every phone shows."""
    return f"field:{event_id}"


def heading(event_id: int) -> str:
    """The name, start and price at the top of every phone."""
    return f"heading:{event_id}"


def sign_up(event_id: int) -> str:
    """What a phone that is not recognised is asked, apart from a name."""
    return f"sign_up:{event_id}"


def terms(event_id: int) -> list[str]:
    return [heading(event_id), sign_up(event_id)]


def lobby(event_id: int) -> str:
    return f"lobby:{event_id}"


def small_clock(event_id: int) -> str:
    """One event, for a half or a quarter of a television."""
    return f"small_clock:{event_id}"


def television(television_id: int) -> str:
    """A paired television's slides, which hold the places of other topics."""
    return f"television:{television_id}"


def television_banners(television_id: int) -> str:
    return f"television_banners:{television_id}"


def televisions(venue_id: int) -> str:
    """The staff's list of them."""
    return f"televisions:{venue_id}"


def ticker(venue_id: int) -> str:
    return f"ticker:{venue_id}"


def sponsors(venue_id: int) -> str:
    return f"sponsors:{venue_id}"


def on_every_television(venue_id: int) -> list[str]:
    """What the lobby, the board and a paired television all follow, whatever they show."""
    return [look(venue_id), ticker(venue_id), sponsors(venue_id)]


def look(venue_id: int) -> str:
    return f"look:{venue_id}"


def floor(event_id: int) -> str:
    """What the floor has to decide, and the clock. It does not wait for the map to be drawn."""
    return f"floor:{event_id}"


def room(event_id: int) -> str:
    """The rest of the floor's screen: the map, the waitlist and the log."""
    return f"room:{event_id}"


def whole_floor(*event_ids: int) -> list[str]:
    return [topic(event_id) for event_id in event_ids for topic in (floor, room)]


def desk(event_id: int) -> str:
    return f"desk:{event_id}"


def settle_up(event_id: int) -> str:
    return f"settle_up:{event_id}"


def player(event_id: int, player_id: int) -> str:
    return f"player:{event_id}:{player_id}"


def cash_floor(venue_id: int) -> str:
    return f"cash_floor:{venue_id}"


def cash_lists(venue_id: int) -> str:
    return f"cash_lists:{venue_id}"


def cash_places(venue_id: int, player_id: int) -> str:
    return f"cash_places:{venue_id}:{player_id}"


def table(table_id: int) -> str:
    """A tablet's heading, and its seats unless a tracked hand is being played."""
    return f"table:{table_id}"


def hand(table_id: int) -> str:
    return f"hand:{table_id}"


def board(venue_id: int) -> str:
    return f"board:{venue_id}"


def festival(festival_id: int) -> str:
    return f"festival:{festival_id}"


def days(event_id: int) -> str:
    """The public schedule of the event's tournament."""
    return f"days:{event_id}"


def staff_days(event_id: int) -> str:
    """How each day of the event's tournament stands."""
    return f"staff_days:{event_id}"


def draw(event_id: int) -> str:
    """Who starts a later day, and where."""
    return f"draw:{event_id}"


def seat_list(event_id: int) -> str:
    return f"seat_list:{event_id}"


def prizes(event_id: int) -> str:
    return f"prizes:{event_id}"


def leaders(event_id: int) -> str:
    return f"leaders:{event_id}"


def waitlist(event_id: int) -> str:
    return f"waitlist:{event_id}"


def cash_board(venue_id: int) -> str:
    return f"cash_board:{venue_id}"


def standings(league_id: int, venue_id: int = 0) -> str:
    """With a venue, its own table."""
    return f"standings:{league_id}" + f":{venue_id}" * bool(venue_id)


def feed(part: str, event_id: int) -> str:
    """One of an event's public reads, as JSON for an overlay."""
    return f"feed_{part}:{event_id}"


def cues(event_id: int) -> str:
    """What an event's televisions are to sound, and when."""
    return f"cues:{event_id}"


def recordings(venue_id: int) -> str:
    """The addresses of the house's own sounds."""
    return f"recordings:{venue_id}"


def speaker(television_id: int) -> str:
    """Which sounds a television plays, and how loudly."""
    return f"speaker:{television_id}"
