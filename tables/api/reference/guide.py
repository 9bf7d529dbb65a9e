"""What holds for every operation. It is the document's description, and the start of the reference page."""

from typing import NamedTuple

from rules_engine.errors import Code
from tables.api.answers import live
from tournaments.core import throttle
from tournaments.core.views.errors import CODES
from tournaments.models.api_token import TOKEN_ROLES

# In the order of the reference.
TAGS = {
    "Public": "What the public pages show, under the house's privacy settings. These need no token.",
    "Live state": live.ABOUT,
    "Set-up": "The token's own venues, their rulebooks, and making and changing events.",
    "Players": "The organisation's players, whom all its venues share.",
    "Entries": "Who is in an event, with whole names.",
    "Payments": "Money that is taken, given back and paid out. Floorcall records it, and does not process it.",
    "Floor": "Taking an event from the draw to the finish.",
    "Clock": "Starting, stopping and setting the clock.",
    "Busts and chips": "Who is out, and what those who are left have.",
    "Tables": "Who sits where, and the moves that balance the tables.",
    "Log": "What has been done in an event, and undoing it.",
    "Reports": "The figures of the staff's money pages.",
    "Webhooks": "What Floorcall posts to an address that a director has given it, with a signature to check.",
}
BEFORE_ANY_WORK = {
    400: "The body is not JSON.",
    401: "The token is missing, unknown or revoked.",
    403: "The token's role may not do that.",
    404: "There is no such thing, or the token is not for its venue.",
    405: "The address takes another method. `Allow` names it.",
    413: "The request is too large.",
    422: "A field or a parameter does not fit this document. The message names it.",
    429: "Too many requests. `Retry-After` gives the seconds to wait.",
    500: "A fault in Floorcall. A write may have been done, and the same request with the same key finds out.",
    503: "The server is busy, or its database is away. After `Retry-After` seconds, send the same request and key.",
}


class Section(NamedTuple):
    """Its text has no markup but `code`."""

    title: str
    paragraphs: tuple[str, ...]
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


def sections() -> list[Section]:
    return [
        Section(
            "Basics",
            (
                "Requests and answers are JSON. Venues, events and leagues go by the `code` that is in their pages' "
                "addresses, and players and entries by `id`. Money is in whole cents of the venue's `currency`, times "
                "are in UTC, and what is absent is `null`. No address ends in a slash.",
                "A later release may add operations, fields, statuses and codes, so pass over any that you do not "
                "know. It will not change or remove one.",
            ),
        ),
        Section(
            "Tokens",
            (
                "Public reads need no token, and any web page may make them. For the rest, a director makes a token "
                "under Venue, Your website and other software, API tokens. Send it as `Authorization: Bearer TOKEN`, "
                "from a server and never from a web page. Cookies open nothing here.",
                "A token has one role, at one or more venues. `GET /api/v1/token` gives both.",
            ),
            ("Role", "What its program may do"),
            tuple((f"`{role}`", note) for role, note in TOKEN_ROLES.items()),
        ),
        Section(
            "Writes",
            (
                "Send an `Idempotency-Key` that is new for each change, such as a UUID. If no answer comes, send the "
                "same request with the same key: it acts only once. A refusal is repeated too, so use a new key to "
                "try again after one. Keys belong to their token, and are kept for 30 days.",
                "A write is logged under its token's name. A field that the operation does not have is refused, and "
                "so is a number in quotes. Every write's body can also have `reason`, which is text for the log, "
                '`sure`, and `overrule`. After a refusal whose `remedy` is `sure`, send `"sure": true` to go on. '
                'After one whose `remedy` is `overrule`, send `"overrule": true` with a `reason`, which needs a '
                "floor's, host's or director's token.",
            ),
        ),
        Section(
            "Lists",
            (
                "A list comes a page at a time, as `items`, with the `count` of them all. `limit` sets the size of a "
                "page. For the next, send `next_offset` as `offset`, until it is `null`.",
            ),
        ),
        Section(
            "Polling",
            (
                "A public read has an `ETag`. Send it back as `If-None-Match`, and the answer is 304, with no body, "
                "until something changes. Seconds that pass are no change, so count a running clock down to its "
                "`ends_at`.",
            ),
        ),
        Section(
            "Rate limits",
            ("Past a limit the answer is 429, and `Retry-After` gives the seconds to wait.",),
            ("Counted for", "At once", "Then each second"),
            (
                _limit("Each token", throttle.API_TOKEN),
                _limit("Each address, for public reads and unknown tokens", throttle.API_FROM),
            ),
        ),
        Section(
            "Problems",
            (
                "Whatever goes wrong, the body has a `code` for your program and a `message` for a person. A 409 means "
                "that the request was understood and refused: `rule` then has any house rule behind that, and "
                "`remedy` anything that would get it through. Treat a code that you do not know as `refused`.",
            ),
            ("Status", "Code", "Meaning"),
            tuple((str(status), f"`{code}`", meaning) for status, code, meaning in _problems()),
        ),
    ]


def as_markdown() -> str:
    blocks = []
    for section in sections():
        blocks += [f"## {section.title}", *section.paragraphs]
        if section.rows:
            lines = (section.columns, ("---",) * len(section.columns), *section.rows)
            blocks.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
    return "\n\n".join(blocks)


def _limit(counted_for: str, limit: throttle.Limit) -> tuple[str, ...]:
    return counted_for, f"{limit.burst:,}", f"{1 / limit.seconds:g}"


def _problems() -> list[tuple[int, str, str]]:
    refusals = [(409, code.value, code.meaning) for code in Code]
    return [(status, CODES[status], meaning) for status, meaning in BEFORE_ANY_WORK.items()] + refusals
