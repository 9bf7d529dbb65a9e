"""The standings, for a phone and for the lobby. They show display names and results, and nothing else."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.errors import Refusal
from rules_engine.leagues.league import Period
from rules_engine.leagues.standings import TIE_BREAK
from tournaments.core import access
from tournaments.core.names import search_form
from tournaments.core.views.declaring import reads
from tournaments.core.whole_numbers import MAX_ID
from tournaments.leagues import inputs
from tournaments.leagues.selectors import league_finals, standings
from tournaments.leagues.selectors.league_chart import chart
from tournaments.leagues.selectors.standings import Table
from tournaments.models import League, Player

PAGE = 100
LOBBY_PAST_LINE = 9  # the lobby also shows those who are chasing


def chosen_table(request: HttpRequest, league: League) -> tuple[Table, dict[str, object]]:
    """The period that was asked for or else the latest with results, and what `league/periods.html` needs."""
    scored, current = standings.scored_periods(league), Period.of(standings.today(league, timezone.now()))
    key = inputs.Standings.read(request.GET).period
    try:
        period = Period.parse(key) if key else max(scored, default=current)
    except Refusal:
        raise Http404 from None
    table = Table(league, period)
    return table, {
        "league": league,
        "table": table,
        "periods": [Period(period.year, quarter) for quarter in (1, 2, 3, 4, 0)],
        "other_years": sorted({one.year for one in (*scored, current)} - {period.year}, reverse=True),
        "tie_break": TIE_BREAK,
    }


def page_of(request: HttpRequest, table: Table) -> dict[str, object]:
    typed = inputs.Standings.read(request.GET).q[:100]
    words = search_form(typed).split()
    rows = [row for row in table.rows if all(word in search_form(row.name) for word in words)]
    return {"typed": typed, "page": Paginator(rows, PAGE).get_page(request.GET.get("page"))}


@reads(inputs.Standings)
@require_GET
def table(request: HttpRequest, code: str) -> HttpResponse:
    league = get_object_or_404(League, code=code)
    shown, context = chosen_table(request, league)
    context |= page_of(request, shown) | {"mine": shown.row_of(_visitor(request, league))}
    return render(request, "league/standings.html", context | {"places": league_finals.places(shown)})


@reads(inputs.Standings)
@require_GET
def player(request: HttpRequest, code: str, player_id: int) -> HttpResponse:
    league = get_object_or_404(League, code=code)
    scorers = Player.objects.filter(scores__league=league).distinct()
    who = get_object_or_404(scorers, pk=min(player_id, MAX_ID))
    shown, context = chosen_table(request, league)
    nights = shown.record(who)
    year = standings.results(standings.scores(league, shown.period.season).filter(player=who))
    certificates = sum({result.night: result.wins for result in year if result.wins}.values())
    championship = league_finals.final(league, shown.period.season)
    entered = championship.entries.filter(player=who).exclude(entered_at=None).first() if championship else None
    has_stacks = shown.terms.certificate_chips and shown.terms.year_line and not (championship and championship.is_over)
    context |= {
        "places": league_finals.places(shown),
        "given": standings.starting_stacks(entered.event, [entered])[entered.pk] if entered else 0,
        "name": who.name,
        "is_me": who == _visitor(request, league),
        "row": shown.row_of(who),
        "nights": nights,
        "chart": chart(nights),
        "certificates": certificates,
        "stack": shown.terms.stack(certificates) if has_stacks else 0,
    }
    return render(request, "league/player.html", context)


@require_GET
def lobby(request: HttpRequest, code: str) -> HttpResponse:
    """Fetched apart from the lobby's live part, so that no bust has to wait for a season to be added up."""
    event, context = access.public_event(code), {}
    if event.league:
        shown = Table(event.league, standings.period_of(event))
        places, most = league_finals.places(shown), max(shown.line, PAGE // 5) + LOBBY_PAST_LINE
        rows = [
            row for at, row in enumerate(shown.rows) if at < most or (places and row.standing.player in places.holders)
        ]
        context = {"table": shown, "places": places, "rows": rows}
    return render(request, "league/lobby.html", context)


def _visitor(request: HttpRequest, league: League) -> Player | None:
    venue = league.organisation.venues.first()
    return access.player_at(request, venue) if venue else None
