"""The named parts of the stored data that live screens are drawn from. Each has a version, which a change raises."""


def everything(event_id: int) -> str:
    """For what is rare and can show anywhere, such as a player's name or the venue's time zone."""
    return f"everything:{event_id}"


def terms(event_id: int) -> str:
    """The event's row, but for the next two."""
    return f"terms:{event_id}"


def stage(event_id: int) -> str:
    """The structure, and which of its levels is on."""
    return f"stage:{event_id}"


def clock(event_id: int) -> str:
    """The clock's anchor, and the announcement."""
    return f"clock:{event_id}"


def field(event_id: int) -> str:
    """The entries, their money and the chips in play."""
    return f"field:{event_id}"


def roll(event_id: int) -> str:
    """Which entries there are. None is ever deleted, and a change of name raises `everything`."""
    return f"roll:{event_id}"


def line(event_id: int) -> str:
    """The places of those who are waiting. Somebody who joins the end changes none of them."""
    return f"line:{event_id}"


def room(event_id: int) -> str:
    """The tables, who sits where, and moves."""
    return f"room:{event_id}"


def play(event_id: int) -> str:
    """What changes with every hand: stacks, buttons, and who is dealt in."""
    return f"play:{event_id}"


def activity(event_id: int) -> str:
    """Anything at all in the event but `play`."""
    return f"activity:{event_id}"


def notices(event_id: int) -> str:
    """Calls for the floor, penalties, incidents and outages."""
    return f"notices:{event_id}"


def of_event(event_id: int) -> list[str]:
    """All of the above."""
    named = (everything, terms, stage, clock, field, roll, line, room, play, activity, notices)
    return [source(event_id) for source in named]


def player(event_id: int, player_id: int) -> str:
    """One player's entries, with their seat, moves, payments, penalties and knockouts."""
    return f"player:{event_id}:{player_id}"


def bounty(entry_id: int) -> str:
    """What is on its head, and what it has won from others'."""
    return f"bounty:{entry_id}"


def best_envelope(event_id: int) -> str:
    """The largest mystery bounty that is left."""
    return f"best_envelope:{event_id}"


def tournament(tournament_id: int) -> str:
    """Its flights and days, with their terms, entries, money, bags and draws."""
    return f"tournament:{tournament_id}"


def bags(event_id: int) -> str:
    """Those that were sealed in the event, with their seats on the next day."""
    return f"bags:{event_id}"


def festival(festival_id: int) -> str:
    return f"festival:{festival_id}"


def person(player_id: int) -> str:
    """Their row, and their tickets."""
    return f"person:{player_id}"


def doors(organisation_id: int) -> str:
    """Bans, earlier names, and what the desk has seen of each player."""
    return f"doors:{organisation_id}"


def league(league_id: int) -> str:
    """Its terms and its scores."""
    return f"league:{league_id}"


def leagues(organisation_id: int) -> str:
    """Which leagues there are, with their names and venues."""
    return f"leagues:{organisation_id}"


def venue(venue_id: int) -> str:
    """The venue's row, and which festivals and events it has, with their terms."""
    return f"venue:{venue_id}"


def publicity(venue_id: int) -> str:
    """What the venue has chosen to make public."""
    return f"publicity:{venue_id}"


def speaker(television_id: int) -> str:
    return f"speaker:{television_id}"


def sound_files(venue_id: int) -> str:
    return f"sound_files:{venue_id}"


def look(venue_id: int) -> str:
    """The venue's theme, colours, logo and background."""
    return f"look:{venue_id}"


def ticker(venue_id: int) -> str:
    return f"ticker:{venue_id}"


def sponsors(venue_id: int) -> str:
    return f"sponsors:{venue_id}"


def loans(venue_id: int) -> str:
    """Which of the venue's tables are in use, and which have tablets."""
    return f"loans:{venue_id}"


def contact(venue_id: int) -> str:
    """Which of the venue's tables have tablets that are out of touch."""
    return f"contact:{venue_id}"


def unentered(venue_id: int) -> str:
    """The taps that could not be entered, at any of its tables."""
    return f"unentered:{venue_id}"


def television(television_id: int) -> str:
    """Its row, but for its code and for when it was last heard."""
    return f"television:{television_id}"


def televisions(venue_id: int) -> str:
    """Which televisions the venue has."""
    return f"televisions:{venue_id}"


def panels(venue_id: int) -> str:
    """Which panels stand beside the clock on its televisions."""
    return f"panels:{venue_id}"


def table(table_id: int) -> str:
    """All that is at one physical table, but for the taps of a live hand."""
    return f"table:{table_id}"


def hand(table_id: int) -> str:
    return f"hand:{table_id}"


# These are topics too, which carry nothing. Raising one makes its sockets pass their access check again.


def staff_access(venue_id: int) -> str:
    return f"access:venue:{venue_id}"


def day_access(event_id: int) -> str:
    """A day that was added to an event can be removed again."""
    return f"access:day:{event_id}"


def phone_access(player_id: int) -> str:
    return f"access:player:{player_id}"


def table_access(table_id: int) -> str:
    """Another event has borrowed the table, so its tablet has another clock to follow."""
    return f"access:table:{table_id}"


def television_access(television_id: int) -> str:
    return f"access:television:{television_id}"
