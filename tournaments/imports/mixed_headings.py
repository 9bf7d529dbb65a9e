"""What the headings of a mixed or limit structure mean, where some are for one kind of game and some are shared."""

import re
from collections.abc import Sequence

from tournaments.imports import game_names
from tournaments.imports.grid import Kind, Line, Role
from tournaments.imports.headings import heading_words, recognised

BLINDS = {Role.BLINDS, Role.SMALL_BLIND, Role.BIG_BLIND}
BETS = {Role.BETS, Role.SMALL_BET, Role.BIG_BET}
OF_STUD = {Role.BRING_IN, Role.COMPLETION, Role.STUD_ANTE}
NO_LIMIT = {
    Role.BLINDS: Role.NO_LIMIT_BLINDS,
    Role.SMALL_BLIND: Role.NO_LIMIT_SMALL_BLIND,
    Role.BIG_BLIND: Role.NO_LIMIT_BIG_BLIND,
}

_BIG_BET_GAMES = r"(?:(?:nlh?e?|plo?|no limit|pot limit|big bet|and) )+"
_LIMIT_GAMES = r"(limit|flop|flop games?|hold ?em|hold ?em omaha)"
_HEADINGS = {
    Role.GAME: r"games?( type| name| played)?|variants?|discipline|spiel|jeu|juego",
    Role.BRING_IN: r"(stud )?(bring ?ins?|force[d]?( bet)?|low card)",
    Role.COMPLETION: r"(stud )?complet(ion|e)( to| bet)?",
    Role.STUD_ANTE: r"(stud|razz)( games?| razz| stud)? antes?",
    Role.NO_LIMIT_BLINDS: rf"{_BIG_BET_GAMES}blinds?",
    Role.NO_LIMIT_SMALL_BLIND: rf"{_BIG_BET_GAMES}(small( blind)?|sb)",
    Role.NO_LIMIT_BIG_BLIND: rf"{_BIG_BET_GAMES}(big( blind)?|bb)",
    Role.SMALL_BET: r"(small|low|lower|sm) (bet|limit)s?|(limit|bet) 1",
    Role.BIG_BET: r"(big|high|higher|upper|large) (bet|limit)s?|(limit|bet) 2",
    Role.BETS: r"(betting |bet |stud )?(limits?|stakes|bets)|betting|small bet big bet",
    Role.BLINDS: rf"{_LIMIT_GAMES} blinds?",
    Role.SMALL_BLIND: rf"{_LIMIT_GAMES} (small blind|sb)",
    Role.BIG_BLIND: rf"{_LIMIT_GAMES} (big blind|bb)",
    Role.ANTE: rf"{_BIG_BET_GAMES}(bb )?antes?",
}
_FORCED_IN_STUD = (Role.ANTE, Role.BRING_IN, Role.COMPLETION)
_LONGEST = 80


def own_role(heading: str) -> Role | None:
    """If the heading is one that no ordinary structure has."""
    words = heading_words(heading) if 0 < len(heading) < _LONGEST else ""
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def role(heading: str) -> Role:
    return own_role(heading) or next(iter(recognised([heading], Kind.STRUCTURE)), Role.IGNORE)


def roles(headings: Sequence[str], above: Sequence[str] = ()) -> list[Role]:
    """`above` is the row over the headings, which may say which games each run of columns is for."""
    found: list[Role] = []
    for heading, kind in zip(headings, _kinds(headings, above), strict=True):
        one = role(heading)
        if kind == "big bet":
            one = NO_LIMIT.get(one, one)
        elif kind == "stud" and one is Role.ANTE:
            one = Role.STUD_ANTE
        found.append(Role.IGNORE if one in found else one)
    if BLINDS.isdisjoint(found):
        plain = {no_limit: blind for blind, no_limit in NO_LIMIT.items()}
        return [plain.get(one, one) for one in found]
    return found


def _kinds(headings: Sequence[str], above: Sequence[str]) -> list[str]:
    """Of the games that each column is for, as in "Ante (Stud)" or under a merged cell."""
    over = [game_names.kind(cell) if len(cell) < _LONGEST else "" for cell in above]
    if len(set(over) - {""}) < 2:
        over = [""] * len(headings)
    kinds, run = [], ""
    for heading, kind in zip(headings, over, strict=True):
        run, own = kind or run, re.search(r"\((.+)\)", heading[:_LONGEST])
        kinds.append((own and game_names.kind(own[1])) or run)
    return kinds


def unshared(head: Line, body: list[Line]) -> tuple[Line, list[Line]]:
    """With a column such as "Blinds/Bring-in" or "Ante/Bring-in" made into one for each thing that it holds."""
    if not any(shared := [_parts(heading) for heading in head.cells]):
        return head, body
    found = [role(heading) for heading in head.cells]
    games = [line.cells[found.index(Role.GAME)] if Role.GAME in found else "" for line in body]
    are_stud = [game_names.kind(game) == "stud" for game in games]
    shared = [parts if any(are_stud) or BLINDS.isdisjoint(parts) else [] for parts in shared]
    headings = (
        name for own, parts in zip(head.cells, shared, strict=True) for name in [p.label for p in parts] or [own]
    )

    def spread(line: Line, is_stud: bool) -> Line:
        columns = zip(line.cells, shared, strict=True)
        return Line(line.number, tuple(one for cell, parts in columns for one in _cut(cell, parts, is_stud=is_stud)))

    return Line(head.number, tuple(headings)), list(map(spread, body, are_stud))


def _parts(heading: str) -> list[Role]:
    if len(heading) >= _LONGEST or len(names := re.split(r"(?i) ?/ ?| or ", heading)) < 2:
        return []
    parts = [role(name) for name in names]
    stud, blinds = [one for one in parts if one in _FORCED_IN_STUD], [one for one in parts if one in BLINDS]
    if not stud or len(stud) + len(blinds) < len(parts):
        return []
    return ([Role.BLINDS] if len(blinds) > 1 else blinds) + stud


def _cut(cell: str, parts: list[Role], *, is_stud: bool) -> list[str]:
    """The blinds, if they are a part, come first."""
    if not parts or (parts[0] in BLINDS and not is_stud):
        return [cell] + [""] * (len(parts) - 1)
    skipped = [""] * (parts[0] in BLINDS)
    wanted = len(parts) - len(skipped)
    values = re.split(r" ?[-–/] ?(?=\W?\d)", cell, maxsplit=wanted - 1) if wanted > 1 else [cell]
    return skipped + values + [""] * (wanted - len(values))
