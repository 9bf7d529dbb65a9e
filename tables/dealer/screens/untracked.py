"""How the table changes around a game that the tablet does not track."""

from dataclasses import replace

from rules_engine.structure.variants import Variant
from tables.dealer.screens import parts
from tables.dealer.screens.parts import DISABLED, Button, Chair, Note, opens
from tables.dealer.screens.seats import Prompt, Seats
from tables.dealer.selectors.state import Loan
from tables.mixed.screens import TableGame


def between_hands(shown: Seats, loan: Loan, coming: Variant, in_the_way: Variant) -> Seats:
    """The dealer's tap leaves action mode, so that until then the last hand can be undone and its busts confirmed."""
    if shown.out or not loan.terms.is_running:
        return shown
    if coming.is_tracked:
        words, label = f"{in_the_way.name} was not tracked, so the stacks need a count.", "Seats mode, to count"
    else:
        words, label = f"The tablet does not track {coming.name}.", "Play it in seats mode"
    leave = Button(label, parts.to_seats_mode(loan).does, "leave-untracked")
    notices = shown.notices._replace(play=(*shown.notices.play, Note(words, buttons=(leave,))))
    return replace(shown, notices=notices, prompt=Prompt(), chairs=_without_blinds(shown.chairs))


def in_seats_mode(shown: Seats, now: TableGame) -> Seats:
    if now.game.is_tracked:
        count = Button("Count the stacks", opens("track"), "track-again", "primary", f"to track {now.game.name}")
        return replace(shown, prompt=Prompt((count,))) if now.paused_for and not shown.prompt.buttons else shown
    hints = [f"The tablet does not track {now.game.name}."]
    hints += ["Tap Next hand after each hand, to count it."] * bool(now.correction)
    return replace(
        shown,
        prompt=shown.prompt if shown.prompt.buttons else Prompt(hints=tuple(hints)),
        right_corner=shown.right_corner._replace(does=DISABLED),
        chairs=shown.chairs if now.has_blinds else _without_blinds(shown.chairs),
    )


def _without_blinds(chairs: tuple[Chair, ...]) -> tuple[Chair, ...]:
    return tuple(chair._replace(blind="") for chair in chairs)
