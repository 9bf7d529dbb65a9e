"""Several levels in one sentence: "Every 20 minutes: 25/50, 50/100, a break and 100/200"."""

import re

from tournaments.imports.grid import Line
from tournaments.imports.level_text import bare, has_blinds, has_length, is_remark, is_sentence, names_break
from tournaments.imports.level_values import blinds_among
from tournaments.imports.limits import MAX_CELL_LENGTH
from tournaments.imports.numbers import CURRENCY, MINUTE_WORD

_BETWEEN_STAGES = re.compile(
    r"[,;.] |;| ?(?:→|->|=?>) ?| (?=(?:and|then|und|et|y|e|en|&|followed by) )"
    r"|(?<=\d) (?:or|plus|before|ending|finishing|finally|lastly|sowie) (?:[a-z]+ ){0,2}(?=\W?[\d,.k]+ ?/ ?\W?\d)",
    re.IGNORECASE,
)
_FOR_ALL = re.compile(r"\b(?:each|every|all|per|levels|rounds|je)\b", re.IGNORECASE)
_JOINING = re.compile(r"^(?:(?:and|then|finally|und|et|y|e|en|&|followed by) )+", re.IGNORECASE)
_TIGHT = re.compile(rf"(\d{{1,9}}(?:,\d{{3}}){{0,3}})/{CURRENCY}?(\d{{1,9}}),(?=\W?\d[\d,]*/)")
_MINUTES = rf"(\d{{1,3}})[ -]*(?=min){MINUTE_WORD}"
_LENGTH_FOR_ALL = re.compile(
    rf"\b(?:every|each|alle|je|(?:levels?|rounds?|blinds)(?: (?:are|is|lasts?|of)| ?[(:])) ?{_MINUTES}(?! break)"
    rf"|(?<![\d./–-])(?<!to ){_MINUTES} (?:each(?! \w)|apiece|(?:per |a |each |blind )?(?:level|round|blind)s?\b)",
    re.IGNORECASE,
)
_DASHED = re.compile(r"(?<= )\W?\d[\d,.]*k? ?[-–] ?\W?\d[\d,.]*k?\W?$", re.IGNORECASE)
_OF_A_LEVEL = re.compile("ante|min|colou?r|chip.?up", re.IGNORECASE)
_FIRST_PAIR = re.compile(r"\d\w? ?[-–—/] ?\W?\d[\d,.]*(?:[km]\b)?(?:/\d[\d,.]*)?(?<![,.])", re.IGNORECASE)


def in_stages(lines: list[Line]) -> list[Line]:
    """Each stage as a line of its own. A list that ends on a comma runs on in the next line."""
    joined: list[Line] = []
    for line in lines:
        before = joined[-1].cells[0] if joined else ""
        if before.endswith((",", " and")) and len(before) < MAX_CELL_LENGTH and len(listed(before, alone=True)) > 1:
            joined[-1] = Line(joined[-1].number, (f"{before} {line.cells[0]}",))
        else:
            joined.append(line)
    alone = sum(has_blinds(text) for _, (text,) in joined) < 3
    return [Line(number, (stage,)) for number, (text,) in joined for stage in listed(text, alone=alone)]


def listed(text: str, *, alone: bool) -> list[str]:
    """The text of each stage. Unless the line is `alone`, two levels in a sentence are no list."""
    parts = _without_ranges(_cut(text))
    count = sum(map(has_blinds, parts))
    if not count or (count < 3 and not alone and is_sentence(text)) or (count < 2 and not names_break(text)):
        return [text]
    stages = _timed(parts) if count > 1 else _around_break(parts)
    return stages if len(stages) > 1 else [text]


def _cut(text: str) -> list[str]:
    """Also cuts before a break in brackets, and at a bare comma that is not one of thousands: "25/50,50/100"."""
    text = re.sub(r"(?i) (?:\(|[-–+] )(?=[^()/]*break)", ", ", text)
    text = _TIGHT.sub(lambda pair: pair[0] + " " * (int(pair[1].replace(",", "")) <= int(pair[2])), text)
    return [_JOINING.sub("", part) for part in _BETWEEN_STAGES.split(text)]


def _without_ranges(parts: list[str]) -> list[str]:
    """After words, "25-50" is a range. Among other levels that are written so, it is parted from the words."""
    found = {part: dashed for part in parts if (dashed := _DASHED.search(f" {part}")) and not is_remark(part)}
    levels = {part: dashed.start() for part, dashed in found.items() if blinds_among([dashed[0]])}
    if len(levels) < 2 or len(parts) < 3 or not any(map(has_blinds, levels)):
        return parts
    cuts = ((part, 0 if has_blinds(part) else max(levels.get(part, 0) - 1, 0)) for part in parts)
    return [piece for part, at in cuts for piece in (part[:at], part[at:]) if piece]


def _is_pause(part: str) -> bool:
    return names_break(part) and not is_remark(part)


def _around_break(parts: list[str]) -> list[str]:
    """One level and its break, each with the words that follow it."""
    stages: list[str] = []
    for part in parts:
        if has_blinds(part) or (stages and _is_pause(part)):
            stages.append(part)
        elif stages and not _FOR_ALL.search(part):
            stages[-1] += f", {part}"
    return stages


def _timed(parts: list[str]) -> list[str]:
    """A length before the list is that of the levels after it. One like "15 minutes each" is that of those before."""
    stages: list[str] = []
    onward = ""
    for part in parts:
        lead, stage, tail = _around_blinds(part)
        if stage:
            onward = _length_for_all(lead) or onward
            stages.append(f"{stage} for {onward}" if onward and not has_length(stage + tail) else stage)
        elif stages and _is_pause(part):
            stages.append(part)
            continue
        elif not stages:
            onward = _length_for_all(part) or onward
            continue
        if length := _length_for_all(tail):
            stages = [one if has_length(one) or not has_blinds(one) else f"{one} for {length}" for one in stages]
        elif not _FOR_ALL.search(tail) and (stage or _OF_A_LEVEL.search(tail)):
            stages[-1] += tail if stage else f", {tail}"
    return stages


def _around_blinds(part: str) -> tuple[str, str, str]:
    """The words before a level's blinds, its number and blinds, and the words after them."""
    stage = bare(part)
    if not has_blinds(part) or names_break(part) or not (pair := _FIRST_PAIR.search(stage)):
        return ("", part, "") if has_blinds(part) else ("", "", part)
    return part[: len(part) - len(stage)], stage[: pair.end()], stage[pair.end() :]


def _length_for_all(words: str) -> str:
    found = _LENGTH_FOR_ALL.search(words)
    return f"{found[1] or found[2]} minutes" if found and not (names_break(words) or is_remark(words)) else ""
