"""Every logged action's one declaration, by subject. Read them through `tables.history.selectors.log`."""

from tables.history.actions import (
    bagging,
    busts,
    cash,
    chips,
    clock,
    conduct,
    desk,
    event,
    moves,
    play,
    prizes,
    reports,
    seating,
    settling,
    sign_ups,
    venue,
)

DECLARED = (
    *bagging.DECLARED,
    *busts.DECLARED,
    *cash.DECLARED,
    *chips.DECLARED,
    *clock.DECLARED,
    *conduct.DECLARED,
    *desk.DECLARED,
    *event.DECLARED,
    *moves.DECLARED,
    *play.DECLARED,
    *prizes.DECLARED,
    *reports.DECLARED,
    *seating.DECLARED,
    *settling.DECLARED,
    *sign_ups.DECLARED,
    *venue.DECLARED,
)
