"""Changes to a venue and its records, which belong to no event."""

from tables.history.declaration import Declared
from tournaments.models import Action

DECLARED = (
    Declared(Action.VENUE_EDITED, "The venue was edited"),
    Declared(Action.LOOK_CHANGED, "The house's look was changed"),
    Declared(Action.STAFF_CHANGED, "The staff list was changed"),
    Declared(Action.TABLET_PAIRED, "A tablet was paired with table {table}"),
    Declared(Action.TABLET_UNPAIRED, "A tablet was unpaired from table {table}"),
    Declared(Action.DEALER_NAMED, "A dealer was named at table {table}"),
    Declared(Action.TELEVISION_PAIRED, "A television was paired"),
    Declared(Action.TELEVISION_UNPAIRED, "A television was unpaired"),
    Declared(Action.TELEVISION_RENAMED, "A television was renamed"),
    Declared(Action.TELEVISION_SWITCHED, "A television was set to show something else"),
    Declared(Action.PANELS_CHANGED, "The panels beside the clock were changed"),
    Declared(Action.TELEVISION_SOUND_SET, "A television's sound was set"),
    Declared(Action.SOUND_ADDED, "A file became the sound for {sound}"),
    Declared(Action.SOUND_REMOVED, "The sound for {sound} went back to the built-in one"),
    Declared(Action.LEAGUE_CHANGED, "A league was changed"),
    Declared(Action.PLAYER_CHANGED, "A player's record was changed"),
    Declared(Action.HISTORY_CHANGED, "The history was changed"),
    Declared(Action.PUBLICITY_CHANGED, "What is public was changed"),
    Declared(Action.FESTIVAL_SAVED, "A festival was saved"),
    Declared(Action.FESTIVAL_DELETED, "A festival was deleted"),
    Declared(Action.TICKER_CHANGED, "The ticker's messages were changed"),
    Declared(Action.SPONSORS_CHANGED, "The sponsors were changed"),
    Declared(Action.SHIFT_OPENED, "Shift {shift} opened with a float of {money}"),
    Declared(Action.FLOAT_CORRECTED, "The float of shift {shift} was corrected to {money}"),
    Declared(Action.CASH_ADDED, "{money} was added to the drawer of shift {shift}"),
    Declared(Action.CASH_DROPPED, "{money} was dropped from the drawer of shift {shift}"),
    Declared(Action.HANDED_IN, "{money} in cash was handed in to shift {shift}"),
    Declared(Action.HANDED_BACK, "{money} in cash was taken back out of shift {shift}"),
    Declared(Action.SHIFT_CLOSED, "Shift {shift} closed with {money} counted"),
    Declared(Action.SHIFT_RECOUNTED, "The count of shift {shift} was corrected to {money}"),
)
