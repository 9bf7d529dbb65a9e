"""Finding the row that names the columns, and what its names mean."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_high

from tournaments.core.names import search_form
from tournaments.imports.grid import Grid, Kind, Line, Role, quoted
from tournaments.imports.numbers import is_number

SEARCHED = 30  # rows, from the top
_MOST_TITLES = 6

_SMALL = r"(small|sm|little|petite|kleiner) ?(blinde?s?)?|sb|s b|ciega pequena"
_BIG = r"(big|large|lg|grosse|grosser) ?(blinde?s?)?|bb|b b|ciega grande"
_FIELD = (
    r"(min |minimum |total |number of |no of |num |of )?"
    r"(entr(ies|ants|y)|players|runners|field|patrons|participants|teilnehmer)"
)
_PLACE = (
    r"(finish(ing)? |final )?"
    r"(places?|pos(ition)?|rank(ing)?|finish(ed)?|result|platz|rang|plaats|puesto|lugar|posi(cion|cao|zione)|miejsce)"
)
HOME = r"(?:home ?)?(?:town|city)|country|state|residence|location|club|pub|team|(?:wohn)?ort|stadt|verein|ville|ciudad"
_TITLE = re.compile(r":$|^#+ |\b(players|list|league|tournament|poker|roster|sign.?ups?|standings|results)\b", re.I)
_NO_NAME = re.compile(r"\d|(\S+ ){4}|\b(club|game|night|season|series|open|cup|hold.?em)\b", re.IGNORECASE)

# Where two columns claim one role, the one that matches the earlier pattern has it.
_PERSON = [
    (Role.FIRST_NAME, r"(player )?(first|given|fore) ?(names?)?|fname|vorname|prenom|voornaam"),
    (Role.LAST_NAME, r"(player )?((last|family) ?(names?)?|surname)|lname|nachname|apellidos?|cognome|achternaam"),
    (Role.NAME, r"(full|player|player s|players|member|real|(what is )?your( full)?) ?names?"),
    (Role.NAME, r"names?|nom|nombre|nome|naam|namn|navn|nimi|nev|nume|jmeno|isim|имя|фио|姓名|名前|氏名|이름"),
    (Role.NAME, r"(nom|nombre|nome) (completo?|(du|del|do) \w+)|imie i nazwisko|spielername|awarded to|won by"),
    (Role.NAME, r"(player|member|entrant|participant|attendee|joueur)s?|guests|display name"),
    (Role.NAME, r"spieler(in)?|j[uo]gador(a|es)?|giocator[ei]|spelers?|spelare|spillere?|pelaaja|gracz|zawodnik|hrac"),
    (Role.NAME, r"jatekos|jucator|oyuncu|игроки?|teilnehmer|deelnemers?|participantes?|mitglied|recipient"),
    (Role.NAME, r"delta[gk][ae]re?|osallistujat?|uczestni(k|cy)|partecipant[ei]|who( i?s (coming|playing|in))?"),
    (Role.NICKNAME, r"(nick|screen|user) ?name|alias|handle|pseudo|spitzname"),
    (Role.EMAIL, r"(e ?)?mail( ?address| adresse)?( ?1)?|courriel|correo"),
]
_POINTS = [
    (Role.POINTS, r"(total|season|overall) (points|pts|score)|(points|pts) total|total[et]?|gesamt|totaal"),
    (Role.POINTS, r"(league )?(points?|pts|score|punkte|p[uo]ntos|punt(i|en)|punkty|poang|poeng|очки)( earned)?"),
    (Role.KNOCKOUTS, r"(total )?(knock ?outs?|kos?|hits|eliminations)"),
    (Role.KNOCKOUTS, r"(total )?bounties"),
]
_MONEY = [
    (Role.BUY_IN, r"buy ?ins?( cost| amount| paid| fee)?|entry (fee|cost|price)|stake|startgeld|einsatz"),
    (Role.REBUYS, r"(number of |no of |num |total )?(re ?buys?|re ?entr(y|ies))( count)?"),
    (Role.ADD_ONS, r"(number of |no of |num |total )?add ?ons?( count)?"),
    (Role.SPENT, r"total (cost|spent|spend|paid|in|invested|buy ?ins?)|(amount |money )?(spent|invested)|costs?"),
    (Role.SPENT, r"(paid|money|cash) in|kosten"),
    (Role.BOUNTIES, r"(total )?(bounty|bounties|ko|knock ?out) (winnings|won|money|prizes?|cash|earnings)"),
    (Role.BOUNTIES, r"bounty|bounties"),
    (Role.PRIZE, r"prizes?( winnings| money| won| amount)?|pay ?outs?|paid out|preisgeld|premio"),
    (Role.PRIZE, r"((amount|money|cash) )?won|winnings?|cash(ed)?( ?out)?|earnings|gewinn|gains?"),
    (Role.PRIZE, r"total (winnings|won|prizes?|payout)"),
]
_WORDS: dict[Kind, list[tuple[Role, str]]] = {
    Kind.STRUCTURE: [
        (Role.LEVEL, r"(blinds? )?(levels?|lvl|lv|rounds?|rd|stage|stufe|runde|niveau|nivel)( no| number)?|#|no"),
        (Role.ANTE, rf"(({_BIG}|button) ?)?antes?( bb)?|bba"),
        (Role.SMALL_BLIND, _SMALL),
        (Role.BIG_BLIND, _BIG),
        (Role.BLINDS, rf"(({_SMALL}) ({_BIG})|blinde?s?|ciegas)( and| amp)?( (bb )?antes?| bba)?"),
        (Role.BLINDS, r"stakes"),
        (Role.MINUTES, r"((level|round|blind) )?(duration|length|dauer|duree|duracion)( in)?( min\w*| sec\w*)?"),
        (Role.MINUTES, r"((level|round|time|time in) )?(minute[ns]?|minutos|mins?)( per level)?"),
        (Role.MINUTES, r"((level|round|blind) )?(time( limit)?|clock|zeit|temps|tiempo)"),
        (Role.BREAK_AFTER, r"(break|pause)s?( after| length| min\w*| time| duration)?"),
        (
            Role.COLOUR_UP,
            r"(colou?r|chip) ?(ups?|race)|race off|(remove|removed) chips?|chips? (removed|to remove|out)",
        ),
    ],
    Kind.PLAYERS: [
        *_PERSON,
        (Role.PHONE, r"((mobile|cell|home) ?)?((tele)?phone|mobile|cell|tel|telefon|telefono)( number| no| 1)?"),
        (Role.COUNTRY, r"(home )?country( code| of residence)?|nationality|pays|pais"),
        (Role.PLAYER_NUMBER, r"(players?|member(ship)?|gpi|hendon mob) ?(card )?(id|no|nr|number|#)|gpid"),
    ],
    Kind.PAYOUTS: [
        (Role.ENTRIES, rf"{_FIELD}( size| from| min| range| count)?|from|min|minimum|spieler|joueurs"),
        (Role.MOST_ENTRIES, r"(max|maximum|to|up to)( entries| entrants| players)?|(entries|players) (to|max)"),
        (Role.PLACE, _PLACE),
        (Role.PERCENT, r"((prize|payout) )?(percent(ages?)?|pct|%|shares?)( of( the)?( prize)? pool)?"),
        (Role.PERCENT, r"(payouts?|prizes?|split|distribution)( structure| split)?"),
    ],
    Kind.RESULTS: [
        (Role.ENTRIES, rf"{_FIELD}( size| count)?"),
        *_PERSON,
        *_POINTS,
        (Role.DATE, r"((event|game|tournament|start) )?(date|datum|fecha|data)( played)?|played on"),
        (Role.EVENT, r"(event|tournament|game|night|week)( name| no| number)?"),
        (Role.VENUE, r"venue|location|pub|bar|club"),
        (Role.PLACE, _PLACE),
        *_MONEY,
    ],
    Kind.STANDINGS: [
        *_PERSON,
        *_POINTS,
        (Role.NIGHTS, r"(nights|games|events|tournaments|weeks)( played)?|played|gp|buy ?ins|attendance"),
        (Role.WINS, r"wins|won|1sts?|firsts|certificates"),
    ],
}
_PATTERNS = {kind: [(role, re.compile(words)) for role, words in known] for kind, known in _WORDS.items()}
_LIMITS = re.compile(r"(\w+ )?(limits?|bets?)( \d)?|bring ?in|completion|(min(imum)? )?raise")
_MOST_WORDS = 40  # in a row of headings
_UNIT = re.compile(r"[(\[].*[)\]]|[%$€£#-]|chips|mins?|minutes|pts|text|units?", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """Lines under their headings. In a file without any, the headings are blank and every role is IGNORE."""

    headings: tuple[str, ...]
    roles: list[Role]
    lines: list[Line]
    warnings: tuple[str, ...] = ()
    cause: str = ""  # why a column that is needed could not be found
    titles: tuple[Line, ...] = ()  # the lines that were passed over, above the first row

    @property
    def headed(self) -> bool:
        return any(self.headings)

    @property
    def has_blinds(self) -> bool:
        return Role.BLINDS in self.roles or {Role.SMALL_BLIND, Role.BIG_BLIND} <= set(self.roles)

    def column_name(self, at: int) -> str:
        first = next((line.cells[at] for line in self.lines if line.cells[at]), "")
        return f"The column {quoted(self.headings[at])}" if self.headings[at] else f"The column with {quoted(first)}"

    def grid(self, kind: Kind) -> Grid:
        """Without the columns that have nothing in them, which would only clutter the preview."""
        used = [at for at, heading in enumerate(self.headings) if heading or any(line.cells[at] for line in self.lines)]
        return Grid(
            kind=kind,
            headings=tuple(self.headings[at] for at in used),
            roles=tuple(self.roles[at] for at in used),
            lines=tuple(Line(line.number, tuple(line.cells[at] for at in used)) for line in self.lines),
            warnings=self.warnings,
            cause=self.cause,
        )


def recognised(cells: Sequence[str], kind: Kind) -> dict[Role, int]:
    """The column of each role that these cells name."""
    names = [(column, heading_words(cell)) for column, cell in enumerate(cells[:500]) if 0 < len(cell) < 80]
    found: dict[Role, int] = {}
    for role, pattern in _PATTERNS[kind]:
        for column, words in names:
            if role not in found and column not in found.values() and pattern.fullmatch(words):
                found[role] = column
    return found


def is_title(text: str) -> bool:
    """Of a list of people."""
    return bool(_TITLE.search(text))


def names_limits(heading: str) -> bool:
    """Whether a structure's column holds the sizes of bets, which look like blinds and are not."""
    words = heading_words(heading) if len(heading) < 80 else ""
    return bool(_LIMITS.fullmatch(words)) and not words.startswith(("no ", "pot ", "time "))


def phrases(words: Sequence[str], kinds: Sequence[Kind], most: int) -> tuple[str, ...]:
    """A row of headings that only spaces separate, as the `most` headings of which most are known. Or none."""
    if len(words) > _MOST_WORDS:
        return ()
    # For each count of words and of headings: how good the best cut is, and its headings.
    best: dict[tuple[int, int], tuple[int, tuple[str, ...]]] = {(0, 0): (0, ())}
    for end in range(1, len(words) + 1):
        for start in range(max(end - 5, 0), end):
            phrase = " ".join(words[start:end])
            worth = _worth(phrase, kinds)
            for count in range(min(most, end)):
                if before := best.get((start, count)):
                    cut = (before[0] + worth, (*before[1], phrase))
                    best[end, count + 1] = max(best.get((end, count + 1), cut), cut, key=lambda cut: cut[0])
    cuts = [cut for (end, _), cut in best.items() if end == len(words)]
    found = max(cuts, key=lambda cut: (len(cut[1]), cut[0]), default=(0, ()))[1]
    known = sum(is_known(phrase, kinds) for phrase in found)
    return found if len(words) == most or 2 * known >= min(len(found), 4) else ()


def is_known(phrase: str, kinds: Sequence[Kind]) -> bool:
    return any(recognised([phrase], kind) for kind in kinds) or names_limits(phrase)


def _worth(phrase: str, kinds: Sequence[Kind]) -> int:
    size = len(phrase.split())
    if not phrase[0].isalnum() and phrase[0] not in "#%" and size == 1:  # a unit or a sign, parted from its heading
        return -3
    if is_known(phrase, kinds):
        return 2 * size
    return 1 if re.fullmatch(r"\D+ \d+", phrase) and size == 2 else 1 - size


def under_headings(
    lines: list[Line], kind: Kind, headed: bool | None = None, is_row: Callable[[Line], bool] | None = None
) -> Table:
    """`headed` says whether the first line holds them, if that is known. Unknown ones stand over an `is_row`."""
    width = len(lines[0].cells) if lines else 0
    if headed is False or not lines:
        return Table(("",) * width, [Role.IGNORE] * width, lines)
    at, headings, found = (0, lines[0].cells, recognised(lines[0].cells, kind)) if headed else _known(lines, kind)
    if at < 0 and is_row:
        above = next((at for at, line in enumerate(lines[:SEARCHED]) if is_row(line)), 0) - 1
        if above >= 0 and len(lines[above].filled) > 1 and not any(map(is_number, lines[above].filled)):
            at, headings = above, lines[above].cells
    body = [line for line in lines[at + 1 :] if at < 0 or line.cells not in (headings, lines[at].cells)]
    if found and body and all(map(_UNIT.fullmatch, body[0].filled)):
        del body[0]
    roles = {column: role for role, column in found.items()}
    titles = tuple(lines[: max(at, 0)])
    return Table(headings, [roles.get(column, Role.IGNORE) for column in range(width)], body, titles=titles)


def _known(lines: list[Line], kind: Kind) -> tuple[int, tuple[str, ...], dict[Role, int]]:
    """The line with the most headings that are known, or -1."""
    width = len(lines[0].cells)
    narrow = median_high(len(line.filled) for line in lines[-SEARCHED:]) == 1
    best: tuple[int, tuple[str, ...], dict[Role, int]] = (-1, ("",) * width, {})
    for at, line in enumerate(lines[:SEARCHED]):
        cells, found = line.cells, recognised(line.cells, kind)
        if found.keys() <= {Role.BREAK_AFTER, Role.COLOUR_UP}:
            continue
        if len(found) == 1 and not _can_head_alone(lines, at, kind, narrow):
            continue
        if found and at and lines[at - 1].number == line.number - 1 and len(lines[at - 1].filled) > 1:
            cells = tuple(own or above for own, above in zip(cells, lines[at - 1].cells, strict=True))
            found = recognised(cells, kind)
        if (len(found), sum(map(bool, cells)) * bool(found)) > (len(best[2]), sum(map(bool, best[1]))):
            best = at, cells, found
    return best


def _can_head_alone(lines: list[Line], at: int, kind: Kind, narrow: bool) -> bool:
    """One known word may as well be a title, a note like "Players, 40"."""
    cells = lines[at].filled
    if at > _MOST_TITLES or (len(cells) == 1 and not narrow):
        return False
    if at and kind not in (Kind.STRUCTURE, Kind.PAYOUTS) and _is_among_names(lines, at):
        return False
    return kind is Kind.PAYOUTS or not any(map(is_number, cells))


def _is_among_names(lines: list[Line], at: int) -> bool:
    """Whether the lines above could be rows, which a heading here would leave out. Somebody may be called Player."""
    texts = [" ".join(line.filled) for line in lines[:at] if len(line.filled) == len(lines[at].filled)]
    names = [text for text in texts if not (is_title(text) or _NO_NAME.search(text))]
    is_plain_heading = bool(re.search(r"(?i)\bnames?\b|^players?\b", " ".join(lines[at].filled)))
    is_apart = lines[at].number > lines[at - 1].number + 1
    under_a_title = len(names) == 1 and (is_plain_heading or is_apart)
    return at == len(lines) - 1 or (bool(names) and not under_a_title)


@lru_cache(maxsize=4096)
def heading_words(heading: str) -> str:
    without_unit = re.sub(r"(?<=.)[(\[][^)\]]*[)\]]", "", heading)
    return " ".join(re.findall(r"[^\W_]+", search_form(without_unit))) or heading
