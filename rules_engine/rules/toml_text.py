"""Reading TOML as people save it. Refusals are clauses, for the caller to place."""

import re
import tomllib
from typing import Any

from rules_engine.errors import Refusal

# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){32}""", re.MULTILINE
)
_NOT_UTF_8 = "the file is not text in UTF-8. Save it again with UTF-8 as its encoding"


def decode(data: bytes) -> str:
    """TOML is UTF-8. Windows may put a byte-order mark before it."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(_NOT_UTF_8) from None
    if "\0" in text:  # UTF-16 can pass for UTF-8 that is full of these
        raise Refusal(_NOT_UTF_8)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(text: str, lines_before: int = 0) -> dict[str, Any]:
    if _LONG_KEY.search(text):
        raise Refusal("the TOML is nested too deeply")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        fault = re.sub(r"(?<=\(at line )\d+(?=, column \d+\)$)", lambda n: str(int(n[0]) + lines_before), str(error))
        raise Refusal(f"this is not valid TOML: {fault[-150:]}") from None
    except RecursionError:
        raise Refusal("the TOML is nested too deeply") from None
    except ValueError:
        raise Refusal("a number is far too long") from None


def quoted(value: object) -> str:
    """Something from a file, cut to fit a one-line message."""
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "...")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number that large"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return str(value)
