"""The log in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Prefetch, QuerySet, prefetch_related_objects

from rules_engine.room.seating import MAX_SEATS, Spot
from tournaments.models import Action, ChipChange, Entry, Event, LogEntry, Venue

MOVES = {Action.MOVED, Action.BALANCED, Action.TABLE_BROKEN, Action.MERGED, Action.FINAL_TABLE}
CLOCK_CHANGES = {
    *(Action.CLOCK_STARTED, Action.CLOCK_PAUSED, Action.CLOCK_RESUMED, Action.CLOCK_SHIFTED, Action.CLOCK_JUMPED),
    *(Action.STRUCTURE_EDITED, Action.HAND_FOR_HAND, Action.HAND_FOR_HAND_ENDED, Action.OUTAGE_GIVEN_BACK),
}
DESK_CHANGES = {
    *(Action.REGISTERED, Action.WAITLISTED, Action.CANCELLED, Action.LAPSED, Action.BURST_REMOVED),
    *(Action.CHECKED_IN, Action.PAID, Action.FIELD_PAID, Action.SEATED, Action.BOUGHT, Action.PAID_OUT),
    Action.BOUGHT_BACK,
}
_UNDOABLE = {*MOVES, *CLOCK_CHANGES, *DESK_CHANGES, Action.DRAWN, Action.BUSTED, Action.FINISHED}
_UNDOABLE |= {Action.DEAL_MADE, Action.PENALISED, Action.CHIPS_FORFEITED, Action.RACED, Action.RESULTS_CORRECTED}
_UNDOABLE |= {Action.ALTERNATES_RELEASED}
# Too frequent for the floor's short list.
ROUTINE = {Action.NEXT_HAND, Action.BUTTON_SET, Action.HIGH_CARD, Action.ARRIVED, Action.CHECKED_IN, Action.COUNTED}
ROUTINE |= {Action.RECEIPTS_SEEN, Action.VETTED, Action.PHONE_CONNECTED}
_MOST_NAMED = 4
_CANCELLED = {
    Entry.Why.LAPSED: "lapsed unpaid",
    Entry.Why.UNANSWERED: "lapsed: they did not come when called",
    Entry.Why.NO_SHOW: "was cancelled: they did not come",
}
_TAKEN_OUT = {
    ChipChange.Why.FORFEIT: "could not cover the blind",
    ChipChange.Why.PENALTY: "forfeited their last chips",
    ChipChange.Why.LEFT: "left for good",
    ChipChange.Why.GIVEN_UP: "gave up their stack",
    ChipChange.Why.DISQUALIFIED: "was taken out of play",
}

_WORDS = {
    Action.EVENT_CREATED: "The event was created",
    Action.EVENT_EDITED: "The event was edited: {what}",
    Action.EVENT_CANCELLED: "The event was cancelled",
    Action.FINISHED: "The event finished: {who} won",
    Action.ENTRY_CLOSED: "Entry closed",
    Action.ENTRY_OPENED: "Entry opened",
    Action.WAITLIST_EXTENDED: "The waitlist was extended by {minutes} min",
    Action.FORMAT_APPROVED: "A change to the {what} was approved under {approval}",
    Action.OVERRULED: "Overruled, because “{why}”. The refusal was: {what} {rule}",
    Action.WARNED: "Went ahead after this warning: {what}",
    Action.ANNOUNCED: "Announced: {text}",
    Action.RULEBOOK_CHANGED: "The event was kept as a rulebook",
    Action.INVITED: "{who} was invited, from place {rank} in the standings",
    Action.TIME_UP: "The time limit was reached",
    Action.VETTED: "The desk checked that {who} is {what}",
    Action.PUT_FIRST: "{who} went to the head of the waitlist",
    Action.HELD_SEAT_GIVEN: "{who} was given a held seat",
    Action.TIME_GIVEN: "{who} was given more time",
    Action.TAKEN_OVER: "{who} took over table {table} seat {seat}, with {chips:,} chips",
    Action.CLOCK_HELD: "The clock stopped for a halted table",
    Action.CLOCK_RELEASED: "The clock ran on, with no table halted for it",
    Action.BREAK_TAKEN: "The floor chose to take the optional break",
    Action.MERGED: "Table {broken} merged into table {table}, with new seats",
    Action.PLAYING_DEALER: "{who} {verb} at table {table}",
    Action.PENALISED: "{who} was penalised with {what}: {offence}",
    Action.PENALTY_ENDED: "{who}'s penalty was ended early",
    Action.CHIPS_FORFEITED: "{who} forfeited {chips:,} chips",
    Action.POT_FORFEITED: "{who} forfeited a pot of {chips:,} at table {table}",
    Action.INCIDENT_OPENED: "An incident needs a report: {subject}",
    Action.INCIDENT_REPORTED: "The {by}'s report was filed: {subject}",
    Action.REGISTERED: "{who} registered",
    Action.WAITLISTED: "{who} joined the waitlist",
    Action.CALLED: "{who} was called from the waitlist",
    Action.CANCELLED: "{who}'s entry {how}",
    Action.LAPSE_DUE: "Time ran out for unpaid reservations ({players})",
    Action.LAPSED: "Unpaid reservations lapsed ({players})",
    Action.BURST_REMOVED: "A burst of sign-ups was removed ({players})",
    Action.BURST_KEPT: "A burst of sign-ups was kept ({players})",
    Action.ALTERNATES_RELEASED: "No more alternates are seated ({players})",
    Action.FIELD_PAID: "Everybody in play was marked as paid ({players})",
    Action.LAPSE_WAIVED: "Unpaid reservations were kept",
    Action.CHECKED_IN: "{who} checked in",
    Action.PAID: "{who} {how}",
    Action.REFUNDED: "{who}{how} {money}",
    Action.BOUGHT: "{who} paid {money} for the {what}, of {chips:,} chips",
    Action.PAYMENT_CARRIED: "Receipt {receipt:04} now counts for {who}'s new entry",
    Action.BOUGHT_BACK: "{who} came back with a rebuy, at table {table} seat {seat}",
    Action.CHIPS_VOIDED: "{chips:,} chips of {who}'s voided purchase came off the chips in play",
    Action.SALES_CLOSED: "Rebuys and add-ons were closed",
    Action.SALES_OPENED: "Rebuys and add-ons were put back on sale",
    Action.RECEIPTS_SEEN: "Table {table} saw the receipt of {who}",
    Action.PAID_OUT: "{who} {how}",
    Action.DEAL_MADE: "{how}",
    Action.SLIP_WRITTEN: "Slip {number}: a {kind} of {chips:,}",
    Action.RACED: "Table {table} raced off the {chip:,}s: {change:+,} to the chips in play",
    Action.RECONCILED: "The stacks came to {counted:,}, of {in_play:,} in play",
    Action.KNOCKOUT_CREDITED: "The knockout of {who} was credited",
    Action.BOUNTY_CANCELLED: "The bounty on {hunted} was taken back from {hunters}",
    Action.RESULTS_CORRECTED: "The results were corrected: {changes}",
    Action.RESULT_ADDED: "{who} was added to the results, in place {place}",
    Action.RESULT_REMOVED: "{who} was taken out of the results, from place {place}",
    Action.RENAMED: "{who}'s name was corrected",
    Action.PHONE_LINKED: "{who} was given a link for a new phone",
    Action.PHONE_CONNECTED: "{who}'s new phone was connected",
    Action.CLOCK_STARTED: "The clock started",
    Action.CLOCK_PAUSED: "The clock was paused",
    Action.CLOCK_RESUMED: "The clock was resumed",
    Action.CLOCK_SHIFTED: "{shift}",
    Action.CLOCK_JUMPED: "The clock jumped: {name}",
    Action.STAGE_BEGAN: "{name} began: {stage}",
    Action.STRUCTURE_EDITED: "{what}",
    Action.HAND_FOR_HAND: "Hand for hand: hand {hand}",
    Action.HAND_FOR_HAND_ENDED: "Hand for hand ended",
    Action.OUTAGE: "Floorcall was back, after an outage of {length}",
    Action.OUTAGE_GIVEN_BACK: "{length} was given back for an outage",
    Action.OUTAGE_DISMISSED: "The clock was left as it was after an outage",
    Action.TIME_WENT_BACK: "The server's clock went back by {length}, and play kept its place",
    Action.TIME_WENT_BACK_SEEN: "The notice about the server's clock was dismissed",
    Action.DRAWN: "Seats were drawn for {players} players",
    Action.SEATED: "{who} took table {table} seat {seat}",
    Action.MOVED: "{moves}",
    Action.BALANCED: "To balance, {moves}",
    Action.TABLE_BROKEN: "Table {broken} broke: {moves}",
    Action.FINAL_TABLE: "The final table was drawn at table {table}",
    Action.PLAN_DISMISSED: "A suggestion was dismissed ({kind})",
    Action.PLAN_RESTORED: "A dismissed suggestion was brought back",
    Action.SEAT_LOCKED: "{who} was locked to table {table} seat {seat}",
    Action.SEAT_UNLOCKED: "{who}'s seat was unlocked",
    Action.SEAT_BLOCKED: "Table {table} seat {seat} was blocked",
    Action.SEAT_UNBLOCKED: "Table {table} seat {seat} was unblocked",
    Action.TABLE_HELD: "Table {table} was halted",
    Action.TABLE_RELEASED: "Table {table} was told to play on",
    Action.HIGH_CARD: "Table {table}: seat {seat} drew the high card for the button",
    Action.BUTTON_SET: "Table {table}: the button is on seat {seat}",
    Action.NEXT_HAND: "Table {table}: next hand, button on seat {seat}",
    Action.ARRIVED: "{who} arrived at table {table}",
    Action.AWAY: "{who} stepped away from table {table}",
    Action.COUNTED: "Chips counted at table {table}: {counts}",
    Action.MODE_CHANGED: "Table {table} went to {mode} mode",
    Action.RECOUNTED: "A count at table {table} differed from the tracked stack: {changes}",
    Action.AWARD_UNDONE: "Table {table} took back the award of hand {hand}",
    Action.STACKS_CORRECTED: "Stacks were corrected at table {table}{tray}: {changes}",
    Action.FLOOR_CALLED: "Table {table} called the floor for {why}",
    Action.CALL_ANSWERED: "Table {table}'s call {how}",
    Action.BUST_CLAIMED: "The desk asked table {table} whether {who} is out",
    Action.BUST_DENIED: "{who} is still in, at table {table}",
    Action.BUSTED: "{who} {how} at table {table}",
    Action.REINSTATED: "{who} was put back in play at table {table} seat {seat}",
    Action.BUSTS_REORDERED: "{who} went from place {was} to place {place}",
    Action.GAME_OPENED: "The game opened",
    Action.GAME_ENDED: "The game ended",
    Action.TABLE_OPENED: "Table {table} opened",
    Action.TABLE_CLOSED: "Table {table} closed",
    Action.CALL_WITHDRAWN: "{who} went back to the head of the list, with no seat open any more",
    Action.BOUGHT_IN: "{who} bought in for {money} at table {table} seat {seat}",
    Action.TOPPED_UP: "{who} topped up by {money} at table {table}",
    Action.CASHED_OUT: "{who} cashed out {money} at table {table}",
    Action.MONEY_CORRECTED: "{who}'s {what} was corrected from {was} to {money}",
    Action.COLLECTION_CORRECTED: "Table {table}'s collection under {dealer} was corrected from {was} to {money}",
    Action.SAT_OUT: "{who} sat out at table {table}",
    Action.SAT_IN: "{who} came back in at table {table}",
    Action.POSTING_CHOSEN: "{who} {verb} at table {table}",
    Action.SEAT_CHANGED: "{moves}",
    Action.UNDONE: "Undone: {original}",
}


@dataclass(frozen=True)
class Line:
    logged: LogEntry
    words: str
    by: str
    undoable: bool

    @property
    def desk_may_undo(self) -> bool:
        return self.logged.action in DESK_CHANGES


def newest_first(event: Event) -> QuerySet[LogEntry]:
    return event.log.select_related("staff", "venue").order_by("-pk")


def lines(entries: Iterable[LogEntry]) -> list[Line]:
    rows = list(entries)
    undid = [row.data["undid"] for row in rows if row.action == Action.UNDONE]
    originals = LogEntry.objects.select_related("venue").in_bulk(undid)
    _load_players([*rows, *originals.values()])
    return [Line(row, _words(row, originals), _by(row), undoable(row)) for row in rows]


def undoable(logged: LogEntry) -> bool:
    if logged.undone:
        return False
    if logged.action == Action.INVITED:
        return logged.cause_id is None  # by hand, and not as a place that passed down
    # Only a tournament's comeback that recorded where the player had stood can put them back there.
    return logged.action in _UNDOABLE or "out_before" in logged.data


def words(logged: LogEntry) -> str:
    return lines([logged])[0].words


def words_for_all(steps: list[LogEntry]) -> str:
    return "; ".join(line.words for line in lines(steps[:_MOST_NAMED])) + "; and more" * (len(steps) > _MOST_NAMED)


def _load_players(rows: list[LogEntry]) -> None:
    # A draw concerns the whole field and names nobody.
    naming = [row for row in rows if row.action != Action.DRAWN]
    prefetch_related_objects(naming, Prefetch("entries", Entry.objects.select_related("player").order_by("pk")))


def _by(logged: LogEntry) -> str:
    return ", ".join(filter(None, (logged.staff.name if logged.staff else "", logged.device))) or "automatic"


def _words(logged: LogEntry, originals: dict[int, LogEntry]) -> str:
    data = logged.data
    names = {} if logged.action == Action.DRAWN else {entry.pk: entry.name for entry in logged.entries.all()}
    more = {"who": listed(list(names.values()))}
    if "cents" in data:
        more["money"] = logged.venue.money(data["cents"])
    if "moves" in data:
        more["moves"] = listed([f"{names[pk]} moved from {Spot(*a)} to {Spot(*b)}" for pk, a, b in data["moves"]], 2)
    if "differences" in data:
        more["changes"] = listed([f"{names[pk]} {chips:+,}" for pk, chips in data["differences"]], MAX_SEATS)
    match logged.action:
        case Action.STACKS_CORRECTED:
            more["tray"] = ", from the tray" * data["from_tray"]
        case Action.CANCELLED:
            more["how"] = _CANCELLED.get(data["why"], "was cancelled")
        case Action.PAID:
            more["how"] = "had a complimentary entry" if data["complimentary"] else f"paid {more['money']}"
        case Action.REFUNDED:
            more["how"] = " was refunded" if data["is_refund"] else "'s payment was voided:"
            if data.get("to_house"):
                more["money"] += f", of which {logged.venue.money(data['to_house'])} went back to the house"
        case Action.PAID_OUT:
            more["how"] = _handed_over(logged.venue, data["cents"], data.get("seat", 0))
        case Action.BOUNTY_CANCELLED:
            more |= {"hunted": names.pop(data["on"]), "hunters": listed(list(names.values()))}
        case Action.RESULTS_CORRECTED:
            more["changes"] = listed([_corrected(logged.venue, names[pk], *rest) for pk, *rest in data["rows"]])
        case Action.DEAL_MADE:
            by = {"icm": "ICM", "chips": "chip count"}.get(data["method"], "agreement")
            what = "The event was abandoned, and the prizes shared" if data["abandoned"] else "A deal was made"
            more["how"] = f"{what} by {by}"
            more["how"] += f", with {more['money']} left to play for" * bool(data["cents"])
        case Action.BUSTED:
            more["how"] = _TAKEN_OUT.get(data.get("why"), "busted")
        case Action.CALL_ANSWERED:
            more["how"] = f"was ruled on: {data['ruling']}" if data["ruling"] else "was closed"
        case Action.CLOCK_SHIFTED:
            minutes, seconds = divmod(abs(data["seconds"]), 60)
            more["shift"] = f"{minutes}:{seconds:02} was {'added to' if data['seconds'] > 0 else 'taken off'} the clock"
        case Action.TABLE_BROKEN | Action.MERGED:
            more["broken"] = listed([str(number) for number in data["tables"]])
        case Action.COUNTED:
            more["counts"] = listed([f"{names[pk]} {chips:,}" for pk, chips in data["stacks"]])
        case Action.UNDONE:
            more["original"] = _words(originals[data["undid"]], {})
    return _WORDS[Action(logged.action)].format_map(data | more)


def _handed_over(venue: Venue, cash: int, seat: int) -> str:
    parts = [f"{'was given' if seat > 0 else 'gave back'} a seat worth {venue.money(abs(seat))}"] * bool(seat)
    parts += [f"{'was paid' if cash >= 0 else 'gave back'} {venue.money(abs(cash))}"] * bool(cash or not seat)
    return " and ".join(parts)


def _corrected(venue: Venue, name: str, was: list[int], now: list[int]) -> str:
    """`was` and `now` are a place, a prize and whether the player is disqualified."""
    parts = [f"from place {was[0]} to {now[0]}"] * (was[0] != now[0])
    parts += [f"from {venue.money(was[1])} to {venue.money(now[1])}"] * (was[1] != now[1])
    parts += ["disqualified" if now[2] else "no longer disqualified"] * (was[2] != now[2])
    return f"{name} ({', '.join(parts)})"


def listed(items: list[str], most: int = _MOST_NAMED) -> str:
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))
