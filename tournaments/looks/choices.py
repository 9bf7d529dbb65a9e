"""What a house has chosen, as plain values."""

from dataclasses import dataclass

from django.urls import reverse

from tournaments.looks.themes import DEFAULT


@dataclass(frozen=True)
class Pictured:
    code: str

    @property
    def address(self) -> str:
        return reverse("picture", args=[self.code])


@dataclass(frozen=True)
class Logo(Pictured):
    width: int
    height: int
    lost_on_dark: bool
    lost_on_light: bool

    @property
    def stretch(self) -> float:
        """How much higher than a wide logo it is shown on phones and paper, so that a crest is not a speck."""
        return round(min(1.5, max(1.0, 2 * self.height / self.width)), 2)

    def plate(self, *, on_dark: bool) -> str:
        """The colour to put behind it there, if it needs one."""
        if not (self.lost_on_dark if on_dark else self.lost_on_light):
            return ""
        if self.lost_on_dark and self.lost_on_light:
            return "#8c9196"
        return "#f7f7f4" if on_dark else "#1b1f22"


@dataclass(frozen=True)
class Background(Pictured):
    darkest: str
    lightest: str


@dataclass(frozen=True)
class Choices:
    theme: str = DEFAULT
    accent: str = ""  # a colour is `#rrggbb`, or empty for the theme's
    page: str = ""
    logo: Logo | None = None
    background: Background | None = None
