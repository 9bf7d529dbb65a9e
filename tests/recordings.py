"""Sound files, made to any length."""

import wave
from io import BytesIO

RATE = 8_000


def wav(seconds):
    """A buzz."""
    with wave.open(file := BytesIO(), "wb") as recording:
        recording.setparams((1, 1, RATE, 0, "NONE", ""))
        recording.writeframes(bytes(96 + 4 * (frame % 16) for frame in range(round(seconds * RATE))))
    return file.getvalue()


def mp3(seconds):
    """Silence, in frames of 1,152 samples at 128 kbit/s."""
    return b"\xff\xfb\x90\x00".ljust(417, b"\0") * round(seconds * 44_100 / 1_152)


def undecodable():
    """A WAV file in a compression that browsers lack."""
    plain, samples = wav(1), b"fact\4\0\0\0" + RATE.to_bytes(4, "little")
    return plain[:20] + b"\x99\x09" + plain[22:36] + samples + plain[36:]
