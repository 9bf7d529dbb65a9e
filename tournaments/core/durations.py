"""Lengths of time in words."""

_UNITS = (("d", 24 * 60 * 60), ("h", 60 * 60), ("min", 60), ("s", 1))


def in_words(seconds: int) -> str:
    """The largest unit and the one below it, as in "4 min 12 s" or "2 h"."""
    counts: list[tuple[int, str]] = []
    for name, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count or counts:
            counts.append((count, name))
    return " ".join(f"{count} {name}" for count, name in counts[:2] if count) or "0 s"
