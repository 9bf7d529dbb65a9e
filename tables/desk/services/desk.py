"""The door: signing up, checking in, paying and cancelling, from the desk or from a phone."""

from rules_engine.errors import Code, Refusal
from tables.dealer.services import seats_mode
from tables.models import Seat
from tables.seating.selectors import room
from tables.seating.services import seats
from tournaments.accounts.services import links
from tournaments.core import access
from tournaments.core.change import Change, EventChange
from tournaments.core.names import clean_name, search_form
from tournaments.days.selectors import across, carried
from tournaments.days.services import across as other_days
from tournaments.entries import door_codes
from tournaments.entries.selectors import field
from tournaments.entries.services import door, entries, phone_door
from tournaments.models import Action, Entry, Event, Link, Player, sql
from tournaments.money.methods import unless_cash
from tournaments.money.selectors.paid import is_on_tab
from tournaments.money.selectors.paid import of_entry as paid_with
from tournaments.money.services import payments, tabs
from tournaments.players.particulars import Particulars
from tournaments.players.selectors.players import others_entry, replaced_phones, unfinished_entries
from tournaments.players.services import aliases, players, record_mail, shared_records
from tournaments.tickets.selectors import unused
from tournaments.tokens import fingerprint


def sign_up(
    change: EventChange,
    token: str,
    typed_name: str,
    *,
    code: str = "",
    declared: bool = False,
    email: str = "",
    shown: str = "",
    address: str = "",
) -> str:
    """From a phone. One that is recognised needs no name, and cannot choose another."""
    event, player = change.event, access.phone_player(token, change.venue)
    phone_door.require_offer_unchanged(change, shown)
    phone_door.require_in_person(change, code)
    if player is None:
        if replaced := replaced_phones(token, change.venue.organisation_id):
            phone_door.require_no_entry_on_another_phone(change, replaced, typed_name)
            players.forget_phone(change, token)
        player = players.create(change, typed_name)
        players.recognise(player, token)
    if email:
        players.change_email(change, player, email)
    entry = entries.register(change, player)
    if email:
        record_mail.ask_with_sign_up(change, entry)
    door.require_declaration(change, player, declared=declared)
    entry.accepted_rules, entry.source = fingerprint(event.rulebook_data), door_codes.source(event, address)
    sql.save([entry], "accepted_rules", "source")
    phone_door.require_few_newcomers(change, entry, code)
    if entry.status == Entry.Status.WAITING:
        return f"You are number {field.place_in_line(entry)} on the waitlist."
    return "You are registered."


def withdraw(change: EventChange, token: str, entry_id: int) -> str:
    entry = change.entry(entry_id)
    if entry.player != access.phone_player(token, change.venue):
        raise Refusal("That entry is not yours.")
    return give_up(change, entry)


def give_up(change: EventChange, entry: Entry) -> str:
    """For a player who has shown that the entry is theirs."""
    if entry.in_play and change.event.is_running:
        raise Refusal("Play has started and you have a seat. Please speak to the desk.")
    cancel(change, entry, Entry.Why.WITHDREW)
    return "Your entry is cancelled."


def walk_in(change: EventChange, player: Player, *, paid: bool, word: door.Word = door.NO_WORD) -> str:
    entry = register_at_the_door(change, player, word)
    if entry.status == Entry.Status.WAITING:
        entries.check_in(change, entry)
        return f"{entry.name} is number {field.place_in_line(entry)} on the waitlist." + " Take no money yet." * bool(
            change.event.price
        )
    return admit(change, entry, paid=paid)


def register_at_the_door(change: EventChange, player: Player, word: door.Word) -> Entry:
    note_dealer(player, word)
    entry = entries.register(change, player)
    door.check(change, entry, word)
    return entry


def note_dealer(player: Player, word: door.Word) -> None:
    if word.dealer:
        player.dealer = True
        player.save(update_fields=["dealer"])


def admit(
    change: EventChange, entry: Entry, *, paid: bool, word: door.Word = door.NO_WORD, complimentary: bool = False
) -> str:
    """Does whatever is left to do for somebody at the door: checks them in, takes their money, and seats them."""
    event = change.event
    entries.require_not_over(change)
    if entry.status not in Entry.LIVE:
        raise Refusal(f"{entry.name} has no live entry.", code=Code.ENTRY_NOT_LIVE)
    if not entry.entered_at:
        other_days.require_may_go_on(change, [entry], to_a_seat=False)
    pays = paid and bool(event.price) and (not entry.paid or is_on_tab(entry))
    goes_on_tab = not pays and entry.status == Entry.Status.ACTIVE and tabs.charge(change, entry)
    if event.rulebook.money.seat_on_payment and event.status == Event.Status.SIGN_UP and (pays or entry.paid):
        draws = entry.status == Entry.Status.ACTIVE and not carried.awaits_bags(event)
        event.status = Event.Status.DRAWN if draws else event.status
    needs_seat = event.has_seats and entry.status == Entry.Status.ACTIVE and not entry.entered_at
    if entry.checked_in_at and not (pays or goes_on_tab) and not needs_seat and not door.is_due(change, entry):
        raise Refusal(
            f"{entry.name} is already checked in{' and paid' * (entry.paid and not entry.on_tab)}.",
            code=Code.ALREADY_CHECKED_IN,
        )
    if paid and not pays:
        payments.warn_of_paying_twice(change, entry)
    if needs_seat:
        entries.require_in_time(change, entry)
    door.check(change, entry, word)
    seat = room.seat_of(entry)
    arriving = entry.checked_in_at is None
    entries.check_in(change, entry)
    said = f"{entry.name} is checked in"
    if pays:
        how = unless_cash(payments.pay(change, entry, complimentary=complimentary).method)
        said += " as the house's guest" if complimentary else f" and has paid {change.venue.money(event.price)}{how}"
    elif goes_on_tab:
        said += f", with {change.venue.money(event.price)} on their tab"
    if seat:
        if arriving and seat.presence == Seat.Presence.EXPECTED:
            seats_mode.mark(change, [seats_mode.seat_at(change, seat.table, entry.pk)], here=True)
        return f"{said}: {seat.spot}."
    if not needs_seat or (event.rulebook.money.seat_on_payment and event.price and not entry.paid and arriving):
        return f"{said}."
    if (arriving or pays) and not room.view(event, change.now).open_spots():
        return f"{said}. Every seat is taken, so the floor has to add a table."
    if (arriving or pays) and (bar := across.to_two_seats(event, across.elsewhere(event, entry.player_id))):
        change.rule = bar.rule
        return f"{said}, and has no seat yet. {bar.message}"
    spot = seats.seat_late(change, entry)
    is_alone = event.is_running and room.seats(event).filter(table__number=spot.table).count() == 1
    return f"{said}: {spot}." + " That opens the table, and the floor is told who moves to it." * is_alone


def take_payment(change: EventChange, entry: Entry, *, complimentary: bool = False) -> str:
    if entry.status in Entry.LIVE and not entry.entered_at:
        door.require_still_welcome(change, entry)
        other_days.require_may_go_on(change, [entry], to_a_seat=False)
    how = unless_cash(payments.pay(change, entry, complimentary=complimentary).method)
    if complimentary:
        return f"{entry.name} is the house's guest."
    return f"{entry.name} has paid {change.venue.money(change.event.price)}{how}."


def mark_field_paid(change: EventChange, seen: int) -> str:
    owing = list(field.owing(change.event))
    if len(owing) != seen or not owing:
        raise Refusal(f"{len(owing)} players have not paid now, so nothing was recorded. Look again.")
    if held := unused.owed_for(change.event).filter(holder__in=field.owing(change.event).values("player")).first():
        change.double_check(f"{held.holder.name} has {held.label.lower()}, and this records money from them instead.")
    change.log(Action.FIELD_PAID, players=len(owing))
    for entry in owing:
        payments.pay(change, entry)
    change.paper = ""  # there are many
    who = f"{len(owing)} players" if len(owing) > 1 else owing[0].name
    return f"{change.venue.money(change.event.price * len(owing))} is recorded from {who}."


def cancel(change: EventChange, entry: Entry, why: Entry.Why) -> str:
    entries.require_not_over(change)
    entries.require_no_earlier_day(change, entry)
    was, seat = entry.status, room.seat_of(entry)
    if seat and change.event.is_running and field.count_in_play(change.event) == 1 and field.bust_order(change.event):
        raise entries.last_player_in(change.event, entry)
    if seat:
        seats_mode.require_between_hands(seat)
    entries.cancel(change, entry, why)
    held = seats.held(seat) if seat else {"spot": None}
    change.log(Action.CANCELLED, [entry], why=why, was=was, **held)
    if seat:
        seats.vacate(change, [entry.pk])
        entries.take_chips_back(change, [entry])
    own = paid_with(entry).own if entry.paid_in else 0
    owed = f" They are owed {change.venue.money(own)}." * bool(own)
    if entry.money_kept and (own or paid_with(entry).by_ticket):
        owed, change.rule = " There is no refund.", change.event.rulebook.money.cite("refunds")
    if entry.on_tab and change.event.transfers.filter(payer__player=entry.player_id, undone=False).exists():
        owed += " They have paid towards their tab, so see Settle up."
    return f"{entry.name}'s entry is cancelled.{owed}"


def lapse(change: EventChange, *, release: bool) -> str:
    """The floor's answer once unpaid reservations are due to lapse."""
    if change.event.lapse != Event.Lapse.ASKING:
        raise Refusal("That has already been decided.")
    change.event.lapse = Event.Lapse.DONE
    if not release:
        change.log(Action.LAPSE_WAIVED)
        return "The unpaid reservations are kept."
    lapsing = list(field.lapsing(change.event))
    change.log(Action.LAPSED, players=len(lapsing))
    for entry in lapsing:
        cancel(change, entry, Entry.Why.LAPSED)
    return f"{len(lapsing)} unpaid reservation{'s' * (len(lapsing) != 1)} lapsed."


def rename(change: EventChange, entry: Entry, typed_name: str) -> str:
    player = _unerased(entry)
    shared_records.require_may_change(change, player, "rename them")
    aliases.remember(player)
    if Particulars.stored(player).full_name == player.name:  # and so has the same mistake
        player.first_name = player.last_name = ""
    player.name = clean_name(typed_name)
    player.search_name = search_form(player.name)
    # Numbered before it is saved, so that the player is not their own namesake.
    number = entries.namesake(change, player)
    player.save()
    listed = across.everywhere(change.event) if change.event.tournament_id else change.event.entries.all()
    listed.filter(player=player).update(namesake=number)
    players.look_again(change, player)
    change.log(Action.RENAMED, [entry])
    return f"The name is now {player.name}."


def phone_link(change: EventChange, entry: Entry) -> str:
    """Returns the token of a link for a new phone. The old one works until the link is used."""
    shared_records.require_may_change(change, _unerased(entry), "connect a phone to it")
    Link.objects.filter(entry__player=entry.player).delete()
    change.log(Action.PHONE_LINKED, [entry])
    return links.issue(Link.Kind.PHONE, change.now, entry=entry)


def connect_phone(change: EventChange, link: Link, token: str) -> str:
    links.spend(link)
    entry = change.entry(link.entry_id or 0)
    ousted = others_entry(token, entry)
    if ousted:
        change.double_check("This phone holds another player's entry, and would no longer show it.")
    again = " Your email address has to be confirmed again, under Your details." * entry.player.has_confirmed_email
    players.replace_phones(change, _unerased(entry), token)
    change.log(Action.PHONE_CONNECTED, [entry])
    stands = f" {ousted.name}'s entry stands, and the desk can connect another phone to it." if ousted else ""
    return f"This phone is now {entry.name}'s.{stands}{again}"


def _unerased(entry: Entry) -> Player:
    if entry.player.erased:
        raise Refusal("That player has been erased.", code=Code.NO_SUCH_PLAYER)
    return entry.player


def forget_phone(change: Change, token: str) -> str:
    """For a borrowed phone. One that holds an entry stays, or it could fill the event with names."""
    player = access.phone_player(token, change.venue)
    if player and unfinished_entries(player).exists():
        raise Refusal(
            f"This phone holds {player.name}'s entry. Cancel it first, or ask the desk to add the other player."
        )
    if player:
        who = "the desk or an email" if player.has_confirmed_email else "the desk"
        change.double_check(f"This phone will forget its player, and only {who} can connect the two again.")
    players.forget_phone(change, token)
    return ""
