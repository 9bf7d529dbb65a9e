"""Reading TOML as people save it. Refusals are clauses, for the caller to place."""

import codecs
import re
import tomllib
from typing import Any

from rules_engine.errors import Refusal

# tomllib's time and memory grow with the square of a dotted key's length.
_LONG_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){32}""", re.MULTILINE
)


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    else:
        # Older Windows editors save accented names in the second of these.
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("the file is not text in UTF-8 or UTF-16")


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
