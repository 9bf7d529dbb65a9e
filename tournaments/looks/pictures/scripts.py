"""Finding a script in a picture's file, or in its metadata.

Compressed pixels look like random bytes, so every pattern is long enough that they spell it in fewer than one of
100,000 of the largest files. Markup alone is no sign: cameras write XML, and content credentials hold an SVG icon.
"""

import re
from collections.abc import Iterable

# Each starts with fixed bytes, which are searched for quickly.
_SIGNS = tuple(
    re.compile(sign)
    for sign in (
        rb"<(?:script|iframe)[\s/>]",
        rb"</script",
        rb"<(?:object|embed)\s+(?:data|src|type)\s*=",
        rb"<[a-z][\t-;=?-~]{0,300}?[\s/\"']on[a-z]{3,24}\s{0,9}=[\t-~]{3}",  # a tag with a handler, such as onload
        rb"<\?php\s[\t-~]{4}",
        rb"<\?=[\t-;=-~]{6,200}\?>",
        rb"javascript:[^\s\x00]",
        rb"=alert\(",
        rb"document\.(?:cookie|location|write)",
        rb"#!/(?:usr/)?bin/",
    )
)


def is_in_file(content: bytes) -> bool:
    lowered = content.lower()
    return any(sign.search(lowered) for sign in _SIGNS)


def is_in_metadata(values: Iterable[object]) -> bool:
    """A PNG's text can be compressed in its file, and an EXIF comment can be UTF-16."""
    texts = (value.encode(errors="replace") if isinstance(value, str) else value for value in values)
    return any(is_in_file(text.replace(b"\x00", b"")) for text in texts if isinstance(text, bytes))
