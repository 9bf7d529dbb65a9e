"""What a host writes beside a name, which is no part of it: "Ada Quill, paid" or "Li Wen (bubble)"."""

import re
from collections import Counter
from dataclasses import replace

from tournaments.imports.grid import Line, Role, quoted
from tournaments.imports.headings import Table
from tournaments.imports.numbers import CURRENCY
from tournaments.imports.people import MARKER

_STATE = r"(?:not )?(?:(?:un|pre)?paid|owes|maybe|confirmed|tentative|bezahlt|(?-i:payé|pagado|pago|betaald))\b"
_SIGN = rf"[✓✔✅❌☑💰🏆]|\+ ?\d\b|{CURRENCY} ?\d"
# These are notes wherever they stand. The others are also names, so punctuation must set them off.
_SURE = re.compile(rf"(?<!\w)(?:{_STATE}|{_SIGN})|[✓✔✅]|(?<=[^\s*]{{2}})[*†]+$", re.IGNORECASE)
_LIKELY = re.compile(r"\b(?:late|yes|no|cash|host|dealer|bubble|winner|rebuys?|re-entry|guest)\b", re.IGNORECASE)
_SET_OFF = re.compile(r"(?P<aside> ?[(\[](?=[^()\[\]]+[)\]]$)| [-–—] )|[,;:] ")
_OF_THE_NAME = re.compile(r"(?:[js]r|[js]nr|junior|senior|i{2,3}|iv|\d+|\w)\W*", re.IGNORECASE)
_BETWEEN = " ,;:([-–—"
_SEARCHED = 200  # characters


def apart(table: Table) -> Table:
    """With the notes in a column of their own, unless they are all that tells two names apart."""
    if Role.NAME not in table.roles:
        return table
    at = table.roles.index(Role.NAME)
    texts = [MARKER.sub("", line.cells[at]) for line in table.lines]
    asides = sum(bool((found := _SET_OFF.search(text)) and found["aside"]) for text in texts)
    cuts = {text: _cut(text, is_column=asides > 1 and 2 * asides > len(texts)) for text in texts}
    namesakes = Counter(_SET_OFF.split(name)[0] for name, _ in cuts.values())
    noted = {
        text: (name, note)
        for text, (name, note) in cuts.items()
        if note and (namesakes[name] < 2 or re.match(_STATE, note, re.IGNORECASE))
    }
    if not noted:
        return table
    lines = [
        Line(number, (*cells[:at], name, *cells[at + 1 :], note))
        for (number, cells), text in zip(table.lines, texts, strict=True)
        for name, note in [noted.get(text, (cells[at], ""))]
    ]
    first = next(line for line in lines if line.cells[-1])
    warning = f"Notes beside names, like {quoted(first.cells[-1])} in row {first.number}, were left out."
    return replace(
        table,
        headings=(*table.headings, ""),
        roles=[*table.roles, Role.IGNORE],
        lines=lines,
        warnings=(*table.warnings, warning),
    )


def _cut(text: str, *, is_column: bool) -> tuple[str, str]:
    """The name and the note. After a first name alone, "Tom - the tall one" says who is meant."""
    starts = [sure.start()] if (sure := _SURE.search(text)) else []
    for mark in _SET_OFF.finditer(text[:_SEARCHED]):
        name, note = text[: mark.start()], text[mark.end() :]
        is_prose = note[0].islower() and not name.islower() and (mark["aside"] or note.islower() or note.count(" ") > 1)
        is_likely = _LIKELY.match(note) and (mark["aside"] or note.islower() or " " in name)
        is_home = mark["aside"] and ", " in note  # a town, and its country
        is_note = is_likely or is_home or (" " in name and (is_prose or (is_column and mark["aside"])))
        if is_note and not _OF_THE_NAME.fullmatch(note):
            starts.append(mark.start())
    start = min(starts, default=0)
    if not any(map(str.isalpha, text[:start])):
        return text, ""
    return text[:start].rstrip(_BETWEEN), text[start:].lstrip(_BETWEEN).rstrip(" )]")
