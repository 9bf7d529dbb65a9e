"""Who may come in. A phone can only declare; the desk checks, once for each player where it can."""

from dataclasses import dataclass

from rules_engine.errors import Code, Refusal
from tournaments.core.change import Blocked, EventChange, Remedy
from tournaments.core.names import search_form
from tournaments.entries.selectors.door import Barred, Doubt, doubt_about, unanswered
from tournaments.models import Action, Entry, Player
from tournaments.players.selectors import players


@dataclass(frozen=True)
class Word:
    """What the desk vouches for."""

    checked: bool = False
    member: bool = False
    host: str = ""  # the member whose guest this is
    dealer: bool = False

    @property
    def vouches(self) -> bool:
        """Whether it says anything to the door's questions."""
        return self.checked or self.member or bool(self.host)


NO_WORD = Word()
_NOT_THE_NAMESAKE = "not the barred player of the same name"


def require_welcome(change: EventChange, player: Player) -> None:
    rules = change.event.rulebook.entries
    if ban := players.longest_ban(player.pk, change.now):
        back = f", and may play again on {ban.ends_at.astimezone(change.venue.zone):%d %b %Y}" if ban.ends_at else ""
        if change.ask.is_confined:
            raise Refusal(
                f"{player.name} is barred{back}. A host cannot overrule that.", rules.cite("bans"), code=Code.BARRED
            )
        change.forbid(f"{player.name} is barred{back}.", rules.cite("bans"), code=Code.BARRED)
    if player.employee and not rules.employees_may_play:
        change.forbid(
            f"{player.name} is an employee, or family of one.", rules.cite("employees_may_play"), code=Code.NOT_ELIGIBLE
        )


def require_still_welcome(change: EventChange, entry: Entry) -> None:
    """For an entry that moves on, or comes back, without the player at the desk. They may have been barred since."""
    if doubt_about(change.event, entry, change.now) in (Doubt.BARRED, Doubt.EMPLOYEE):
        require_welcome(change, entry.player)
        if not _questions(change, entry):  # the floor has overruled all that there was to ask
            entry.vetted = True
            entry.save(update_fields=["vetted"])


def is_stopped(change: EventChange, entry: Entry) -> bool:
    """Whether a dealer has to send somebody who has just come to the desk. The dealer is not told why."""
    return entry.checked_in_at is None and doubt_about(change.event, entry, change.now) is not None


def is_due(change: EventChange, entry: Entry) -> bool:
    """Whether `check` has anything to ask."""
    return not entry.vetted and bool(doubt_about(change.event, entry, change.now) or _questions(change, entry))


def has_questions_for(change: EventChange, player: Player) -> bool:
    """Whether `check` would ask anything about a new entry of theirs."""
    return bool(_questions(change, Entry(player=player)))


def require_declaration(change: EventChange, player: Player, *, declared: bool) -> None:
    if not declared and (needed := players.declarations(change.event, player)):
        raise Refusal("Tick the box to say that you may play.", " ".join(needed.values()))


def check(change: EventChange, entry: Entry, word: Word) -> None:
    """The desk has the player in front of it."""
    player, rules = entry.player, change.event.rulebook.entries
    if entry.vetted:
        return
    if change.logged.isdisjoint((Action.REGISTERED, Action.WAITLISTED)):  # or it has just been asked
        require_welcome(change, player)
    needed = _questions(change, entry)
    needs_host = rules.members_only and not player.member and entry.host_id is None
    if needed and not (word.checked and (word.member or word.host or not needs_host)):
        remedy = Remedy.MEMBER if needs_host else Remedy.CHECK
        raise Blocked(
            f"Check that {entry.name} is {', and '.join(needed)}.",
            " ".join(needed.values()),
            remedy,
            code=Code.DOOR_CHECK,
        )
    if _NOT_THE_NAMESAKE in needed and change.ask.is_through_api:
        change.warn(
            f"Check that {entry.name} is {_NOT_THE_NAMESAKE}.", needed[_NOT_THE_NAMESAKE], code=Code.BARRED_NAMESAKE
        )
    if needs_host and not word.member:
        entry.host = _member(change, word.host)
    entry.vetted = True
    entry.save()
    if needed:
        player.member |= needs_host and word.member
        player.age_confirmed = max(player.age_confirmed, rules.least_age)
        player.no_employee |= not rules.employees_may_play and not player.employee
        player.save(update_fields=["member", "age_confirmed", "no_employee"])
        first = change.first_logged
        change.log(Action.VETTED, [entry], what=", and ".join(needed))
        change.first_logged = first  # Undo is for what the check led to


def check_at_seat(change: EventChange, entry: Entry, word: Word) -> None:
    """The floor is seating them. A program cannot be asked the house's questions, so those wait, as after a draw."""
    if change.ask.can_confirm or word.checked or doubt_about(change.event, entry, change.now):
        check(change, entry, word)


def _questions(change: EventChange, entry: Entry) -> dict[str, str]:
    needed = unanswered(change.event, entry)
    if Barred(change.venue.organisation_id, change.now).named(entry.player.name) - {entry.player_id}:
        needed[_NOT_THE_NAMESAKE] = change.event.rulebook.entries.cite("bans")
    return needed


def _member(change: EventChange, name: str) -> Player:
    members = Player.objects.filter(organisation=change.venue.organisation_id, member=True)
    found = members.filter(search_name=search_form(name)).first()
    partly = list(members.filter(search_name__contains=search_form(name))[:2]) if search_form(name) else []
    if found is None and len(partly) != 1:
        problem = "Several members match" if partly else "No member matches"
        raise Refusal(
            f"{problem} that name. Type the member's whole name, as the desk's search has it.", code=Code.NO_SUCH_PLAYER
        )
    return found or partly[0]
