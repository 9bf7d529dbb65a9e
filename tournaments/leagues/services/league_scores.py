"""The points of a finished night, which are stored with its places."""

from collections import Counter, defaultdict
from functools import cache, partial

from django.db.models import Count, Q

from rules_engine.leagues.league import Period
from rules_engine.leagues.standings import night_points
from tournaments.core.change import EventChange, lock
from tournaments.leagues.selectors import standings
from tournaments.models import League, Score, Season
from tournaments.money.cents import to_units

_BATCH = 500


def lock_league(league_id: int) -> League:
    return lock(League.objects.all(), league_id)


def season(league: League, year: int) -> Season:
    inherited = standings.terms(league, year).model_dump(mode="json")
    return league.seasons.get_or_create(year=year, defaults={"terms_data": inherited})[0]


def award(change: EventChange) -> None:
    """Only a player's best entry scores. A disqualified player has played the night, for no points and no place."""
    event = change.event
    if event.league_id is None or event.final_of:
        return
    league, day = lock_league(event.league_id), standings.day_of(event)
    formula, buy_in = season(league, day.year).terms.formula, to_units(event.buy_in, event.venue.currency)
    hits = Count("knockouts", filter=Q(knockouts__place__gt=1))  # a corrected winner was not knocked out after all
    placed = list(event.entries.exclude(place=None).annotate(hits=hits).order_by("-place"))
    sharing, barred = Counter(entry.place for entry in placed), {one.player_id for one in placed if one.disqualified}
    scores = []
    for entry in {entry.player_id: entry for entry in placed}.values():
        score = Score(
            league=league,
            player_id=entry.player_id,
            entry=entry,
            night=f"event:{event.pk}",
            title=f"{event.name}, {event.venue.name}",
            day=day,
            year=day.year,
            quarter=Period.of(day).quarter,
            points=0,
            entries=len(placed),
            buy_in=buy_in,
            knockouts=entry.hits,
        )
        if entry.place and entry.player_id not in barred:
            score.by_formula, score.place, score.tied = True, entry.place, sharing[entry.place]
            score.points = night_points(formula, len(placed), entry.place, score.tied, buy_in, entry.hits)
            score.wins = int(entry.place == 1)
        scores.append(score)
    Score.objects.bulk_create(scores, batch_size=_BATCH)


def withdraw(change: EventChange) -> None:
    if change.event.league_id:
        lock_league(change.event.league_id)
        Score.objects.filter(entry__event=change.event).delete()


def award_again(change: EventChange) -> None:
    withdraw(change)
    award(change)


def rescore(season: Season) -> int:
    """Applies the season's formula again, except to points that were imported as such. Returns how many changed."""
    points_for, changed = cache(partial(night_points, season.terms.formula)), defaultdict(list)
    scored = season.league.scores.filter(year=season.year, by_formula=True)
    for pk, old, *facts in scored.values_list("pk", "points", "entries", "place", "tied", "buy_in", "knockouts"):
        if (new := points_for(*facts)) != old:
            changed[new].append(pk)
    for points, pks in changed.items():
        for start in range(0, len(pks), _BATCH):
            Score.objects.filter(pk__in=pks[start : start + _BATCH]).update(points=points)
    return sum(map(len, changed.values()))
