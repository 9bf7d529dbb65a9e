"""Players, and the phones that are recognised as them."""

from datetime import date, datetime, time, timedelta

from django.core.exceptions import ValidationError

from rules_engine.errors import Code, Refusal
from tournaments.core import access, sources
from tournaments.core.change import Change, lock
from tournaments.core.names import clean_name, name_key, search_form
from tournaments.entries.selectors.door import Barred
from tournaments.models import Action, Ban, EmailLink, Entry, Event, Phone, Player, ReplacedPhone, sql
from tournaments.players.particulars import Particulars
from tournaments.players.selectors.players import bans, replaced_phones
from tournaments.players.services import record_mail
from tournaments.tokens import digest


def create(change: Change, typed_name: str) -> Player:
    name = clean_name(typed_name)
    return sql.insert(
        Player(
            organisation_id=change.venue.organisation_id,
            name=name,
            search_name=search_form(name),
            created_at=change.now,
        )
    )


def called(change: Change, typed_name: str) -> Player | None:
    """The one player who has this name, if any has."""
    name = clean_name(typed_name)
    known = list(change.venue.organisation.players.filter(search_name=search_form(name), erased=False)[:2])
    if len(known) > 1:
        raise Refusal(f"Several of your players are called {name}. Rename one first, or have a director merge them.")
    return known[0] if known else None


def recognise(player: Player, token: str) -> None:
    """For a phone that is nobody's."""
    recognise_digest(player, digest(token))


def recognise_digest(player: Player, token_digest: str, *, by_email: bool = False) -> Phone:
    return sql.insert(
        Phone(organisation_id=player.organisation_id, player=player, token_digest=token_digest, by_email=by_email)
    )


def forget_phone(change: Change, token: str) -> None:
    if owner := access.phone_player(token, change.venue):
        change.touch(sources.phone_access(owner.pk))
        owner.phones.filter(token_digest=digest(token)).delete()
    for replaced in replaced_phones(token, change.venue.organisation_id):
        replaced.delete()


def replace_phones(change: Change, player: Player, token: str) -> None:
    """Makes this the player's only phone."""
    player = lock(Player.objects.all(), player.pk)  # or an emailed link could connect one more meanwhile
    sign_out_others(change, player, token)
    forget_phone(change, token)
    recognise(player, token)
    doubt_email(change, player)


def doubt_email(change: Change, player: Player) -> None:
    """For when staff connect a phone. Whoever held an earlier one may have given the address."""
    if player.has_confirmed_email:
        unconfirm_email(player)
        record_mail.ask_to_confirm(change, player, after_desk=True)


def sign_out_others(change: Change, player: Player, token: str) -> None:
    """Leaves word for them. An email that would connect one again stops working."""
    others = player.phones.exclude(token_digest=digest(token))
    ReplacedPhone.objects.bulk_create(
        ReplacedPhone(player=player, token_digest=phone.token_digest, at=change.now) for phone in others
    )
    others.delete()
    player.email_links.filter(kind=EmailLink.Kind.NEW_PHONE).delete()
    change.touch(sources.phone_access(player.pk))


def revoke_phones(change: Change, player: Player) -> None:
    player.phones.all().delete()
    player.replaced_phones.all().delete()
    change.touch(sources.phone_access(player.pk))


def of_organisation(change: Change, player_id: int) -> Player:
    player = Player.objects.filter(organisation=change.venue.organisation_id, pk=player_id, erased=False).first()
    if player is None:
        raise Refusal("There is no such player.", code=Code.NO_SUCH_PLAYER)
    return player


def clean_email(typed: str, *, needed: bool = False) -> str:
    if needed and not typed:
        raise Refusal("Type your email address.")
    try:
        return str(Player._meta.get_field("email").clean(typed, None))
    except ValidationError:
        raise Refusal(
            f"That is not an email address. Correct it{', or leave it empty' * (not needed)}.", code=Code.BAD_EMAIL
        ) from None


def is_confirmed_as(player: Player, address: str) -> bool:
    """Phones capitalise what is typed, and inboxes ignore it."""
    return player.has_confirmed_email and address.lower() == player.email.lower()


def set_email(player: Player, typed: str) -> None:
    """Another address is unconfirmed, whoever types it, and the links to the old one stop working."""
    if (address := clean_email(typed)) != player.email and not is_confirmed_as(player, address):
        player.email, player.confirmed_email = address, ""
        player.save(update_fields=["email", "confirmed_email"])
        player.email_links.all().delete()


def change_email(change: Change, player: Player, typed: str) -> None:
    """A confirmed address is told that it has been replaced."""
    if player.has_confirmed_email and not is_confirmed_as(player, clean_email(typed)):
        record_mail.tell_old_address(change, player)
    set_email(player, typed)


def unconfirm_email(player: Player) -> None:
    player.confirmed_email = ""
    player.save(update_fields=["confirmed_email"])
    player.email_links.all().delete()


def edit(change: Change, player: Player, email: str, *, member: bool, employee: bool, dealer: bool) -> str:
    if player.has_confirmed_email and not is_confirmed_as(player, clean_email(email)):
        change.double_check(
            f"{player.name} has confirmed the address that this replaces.",
            "They cannot get their record back by email until they confirm another.",
        )
    change_email(change, player, email)
    was_employee = player.employee
    player.member, player.employee, player.dealer = member, employee, dealer
    player.no_employee &= not employee
    player.save(update_fields=["member", "employee", "dealer", "no_employee"])
    if employee != was_employee:
        look_again(change, player)
    change.log(Action.PLAYER_CHANGED, player=player.pk, member=member, employee=employee, dealer=dealer)
    return f"{player.name} is saved."


def set_particulars(change: Change, player: Player, typed: Particulars) -> str:
    others = Player.objects.filter(organisation=player.organisation_id, player_number=typed.player_number).exclude(
        pk=player.pk
    )
    if typed.player_number and typed.player_number != player.player_number and (other := others.first()):
        change.double_check(f"{other.name} has that number too. If they are one person, merge their records.")
    _store_particulars(player, typed)
    change.log(Action.PLAYER_CHANGED, player=player.pk)
    return f"{player.name} is saved."


def add_particulars(player: Player, more: Particulars) -> None:
    """Only what the record lacks."""
    _store_particulars(player, Particulars.stored(player).filled_from(more))


def _store_particulars(player: Player, particulars: Particulars) -> None:
    if particulars != Particulars.stored(player):
        particulars.put_on(player)
        sql.save([player], *Particulars._fields)


def ban(change: Change, player: Player, last_day: date | None) -> str:
    """With no last day it is for good. An entry that the player already holds is flagged for the floor."""
    if not change.ask.reason:
        raise Refusal("Give a reason for barring them.")
    ends_at = last_day and datetime.combine(last_day + timedelta(days=1), time(), change.venue.zone)
    if ends_at and ends_at <= change.now:
        raise Refusal("That day has already passed.")
    Ban.objects.create(player=player, reason=change.ask.reason, staff=change.ask.staff, at=change.now, ends_at=ends_at)
    look_again(change, player, with_namesakes=True)
    change.log(Action.PLAYER_CHANGED, player=player.pk, barred=True)
    return f"{player.name} is barred."


def lift_bans(change: Change, player: Player) -> str:
    standing = bans(change.now).filter(player=player)
    if not standing.exists():
        raise Refusal(f"{player.name} is not barred.")
    change.double_check("They can then play at every venue. To bar them again you would give the reason and date anew.")
    standing.update(ends_at=change.now)
    change.log(Action.PLAYER_CHANGED, player=player.pk, barred=False)
    return f"{player.name} may play again."


def look_again(change: Change, player: Player, *, with_namesakes: bool = False) -> None:
    """Call it when a player's name or standing has changed: the desk's earlier check may no longer hold."""
    concerned = _entries_under_their_names(player)
    if player.employee or Barred(player.organisation_id, change.now).named(player.name):
        again = [entry.pk for entry in concerned if with_namesakes or entry.player_id == player.pk]
        Entry.objects.filter(pk__in=again).update(vetted=False)


def _entries_under_their_names(player: Player) -> list[Entry]:
    keys = {name_key(name) for name in (player.name, *player.aliases.values_list("name", flat=True))}
    current = Entry.objects.filter(player__organisation=player.organisation_id).exclude(event__status__in=Event.OVER)
    alike = [pk for pk, name in current.values_list("pk", "player__name") if name_key(name) in keys]
    return list(current.filter(pk__in=alike).select_related("event"))
