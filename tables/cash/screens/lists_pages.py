"""The values of the cash games' public pages: the lists, and a game's rules."""

from typing import TypedDict

from django.conf import settings
from markupsafe import Markup

from rules_engine.rules.sections.cash import SHARED
from tables.live.pages import Live
from tournaments.events.selectors.events import cash_games
from tournaments.models import Event, Player, ReplacedPhone, Venue
from tournaments.players.selectors import players


class Asked(TypedDict):
    """Who the phone's owner is, and what a list still has to ask them."""

    venue: Venue
    player: Player | None
    declarations: list[str]
    asks_email: bool


class ListsPage(Asked, Live):
    own: Markup | None
    replaced: ReplacedPhone | None


class TermsPage(TypedDict):
    event: Event
    venue: Venue
    buy_in: tuple[int, int]
    sections: list[tuple[str, list[str]]]


def asked(player: Player | None, venue: Venue) -> Asked:
    unknown = {words: None for game in cash_games(venue) for words in players.declarations(game, player)}
    asks_email = settings.MAIL_CONFIGURED and not (player and player.email)
    return Asked(venue=venue, player=player, declarations=list(unknown), asks_email=asks_email)


def terms_page(event: Event) -> TermsPage:
    book, rules = event.rulebook, event.cash_rules
    idle = {book.betting.cite("antes"), *book.betting.not_in_play(event.stake.game, event.stake.limit)}
    idle |= {rules.cite(f"{end}_{kind}_bet") for end in ("least", "most") for kind in ("fixed", "spread")}
    betting = [book.betting.cite(name) for name in (*book.betting.fixed, *SHARED["betting"])]
    return TermsPage(
        event=event,
        venue=event.venue,
        buy_in=rules.buy_in_range(event.stake),
        sections=[
            (rules.title, [sentence for sentence in rules.sentences() if sentence not in idle]),
            (book.entries.title, [book.entries.cite(name) for name in (*SHARED["entries"], "bans")]),
            (book.betting.title, [sentence for sentence in betting if sentence not in idle]),
            ("Conduct", [*(rule.sentence for rule in book.conduct.rules), book.conduct.cite("overrule")]),
        ],
    )
