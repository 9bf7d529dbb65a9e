"""A league's standings and one player's record, each in a fixed number of queries."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property

from django.db.models import QuerySet

from rules_engine.leagues import standings
from rules_engine.leagues.league import LeagueTerms, Period
from rules_engine.leagues.points import Formula
from rules_engine.leagues.standings import Result, Standing
from tournaments.days.selectors import days
from tournaments.models import ChipChange, Entry, Event, League, Player, Score
from tournaments.publicity import selectors as publicity
from tournaments.publicity.selectors import EVERYTHING, Choices


@dataclass(frozen=True)
class Row:
    standing: Standing
    name: str
    last_through: bool  # the qualifying line is drawn under it


@dataclass(frozen=True)
class Night:
    score: Score
    counts: bool
    total: float  # after it

    @property
    def is_tied(self) -> bool:
        return self.score.tied > 1


@dataclass
class Table:
    league: League
    period: Period
    choices: Choices = EVERYTHING  # see `public_table`
    reader: int | None = None  # the player who sees their own name in full

    @cached_property
    def terms(self) -> LeagueTerms:
        return terms(self.league, self.period.year)

    @property
    def line(self) -> int:
        return self.terms.line(self.period)

    @cached_property
    def ranked(self) -> list[Standing]:
        return standings.table(self.terms.formula, results(scores(self.league, self.period)), self.line, self.erased)

    def under(self, formula: Formula, scores: Iterable[Score]) -> list[Standing]:
        """As it would be with another formula, and with these scores in place of those that are stored."""
        return standings.table(formula, map(_result, scores), self.line, self.erased)

    @cached_property
    def erased(self) -> set[int]:
        return set(
            Player.objects.filter(organisation=self.league.organisation_id, erased=True).values_list("pk", flat=True)
        )

    @cached_property
    def rows(self) -> list[Row]:
        listed = Player.objects.filter(pk__in=scores(self.league, self.period).values("player"))
        ranked, names = self.ranked, dict(listed.values_list("pk", "name"))
        last = next((one for one in reversed(ranked) if one.qualifies), None)
        return [Row(one, self.name_of(one.player, names[one.player]), one is last) for one in ranked]

    def name_of(self, player_id: int, name: str) -> str:
        if not self.choices.shortens or player_id == self.reader:
            return name
        return self._short_names.get(player_id) or self.choices.word(name)

    @cached_property
    def _short_names(self) -> dict[int, str]:
        """Numbered over the whole league, so that a player reads the same in every period."""
        scorers = Player.objects.filter(pk__in=self.league.scores.values("player")).order_by("pk")
        return self.choices.told_apart(dict(scorers.values_list("pk", "name")))

    def row_of(self, player: Player | None) -> Row | None:
        return next((row for row in self.rows if row.standing.player == player.pk), None) if player else None

    def record(self, player: Player) -> list[Night]:
        """Oldest first."""
        stored = scores(self.league, self.period).filter(player=player).select_related("entry__event")
        by_result = {_result(score): score for score in stored.order_by("day", "pk")}
        theirs, formula = standings.once_a_night(by_result).get(player.pk, []), self.terms.formula
        unused = standings.dropped(formula, theirs)
        return [
            Night(by_result[result], result.night not in unused, standings.total(formula, theirs[:played]))
            for played, result in enumerate(theirs, 1)
        ]


def public_table(league: League, period: Period, reader: Player | None = None) -> Table:
    """With names as the strictest of the league's venues has them."""
    return Table(league, period, publicity.of_league(league), reader.pk if reader else None)


def terms(league: League, year: int) -> LeagueTerms:
    """A year with no season yet follows the one before it or, failing that, the first."""
    seasons = list(league.seasons.order_by("year"))
    return next((season for season in reversed(seasons) if season.year <= year), seasons[0]).terms


def scores(league: League, period: Period) -> QuerySet[Score]:
    in_year = league.scores.filter(year=period.year)
    return in_year.filter(quarter=period.quarter) if period.quarter else in_year


def results(rows: QuerySet[Score]) -> list[Result]:
    return list(map(Result._make, rows.values_list(*Result._fields)))


def _result(score: Score) -> Result:
    return Result(score.player_id, score.night, score.points, score.place, score.nights, score.wins)


def day_of(event: Event) -> date:
    """A night belongs to the day on which it was due to start, however late it ends, and even if it is resumed."""
    began = days.standing(event).filter(day__number=1, day__letter="").first() or event
    return began.starts_at.astimezone(event.venue.zone).date()


def period_of(event: Event) -> Period:
    return Period.parse(event.final_of) if event.final_of else Period.of(day_of(event))


def today(league: League, now: datetime) -> date:
    """At the venue where it is earliest."""
    return min((now.astimezone(venue.zone).date() for venue in league.venues.all()), default=now.date())


def recent_periods(league: League, now: datetime) -> list[Period]:
    """Latest first."""
    latest = Period.of(today(league, now))
    periods = (Period(year, quarter) for year in (latest.year, latest.year - 1) for quarter in (4, 3, 2, 1, 0))
    return [period for period in periods if period <= latest]


def scored_periods(league: League) -> list[Period]:
    return sorted(Period(*pair) for pair in league.scores.values_list("year", "quarter").distinct())


def points_by_entry(event: Event) -> dict[int | None, float]:
    """Empty unless it is a league's night, and has finished."""
    return dict(Score.objects.filter(entry__event=event).values_list("entry", "points")) if event.league_id else {}


def own_stacks(event: Event, entries: list[Entry]) -> dict[int, int]:
    """By entry, what certificates give in a championship. Empty where everybody gets the event's stack."""
    if not (event.final_of and event.league) or (period := period_of(event)).quarter:
        return {}
    if not (agreed := terms(event.league, period.year)).certificate_chips:
        return {}
    theirs = scores(event.league, period).filter(player__in=[entry.player_id for entry in entries])
    won = {player: sum(one.wins for one in own) for player, own in standings.once_a_night(results(theirs)).items()}
    return {entry.pk: agreed.stack(won.get(entry.player_id, 0)) for entry in entries}


def starting_stacks(event: Event, entries: list[Entry]) -> dict[int, int]:
    """By entry, the stack that it was given or, until then, the one that it is due."""
    stacks = {entry.pk: event.stack for entry in entries}
    stacks |= own_stacks(event, [entry for entry in entries if not entry.entered_at])
    given = ChipChange.objects.filter(
        entry__in=[entry for entry in entries if entry.entered_at],
        why__in=[ChipChange.Why.BUY_IN, ChipChange.Why.FIELD_SIZE],
    )
    for entry_id, why, amount in given.order_by("pk").values_list("entry", "why", "amount"):
        stacks[entry_id] = amount if why == ChipChange.Why.BUY_IN else stacks[entry_id] + amount
    return stacks
