"""Leagues. Standings are never stored: they are added up from scores whenever they are shown."""

from django.db import models

from rules_engine.leagues.league import LeagueTerms
from tournaments.models.entry import Entry
from tournaments.models.player import Player
from tournaments.models.venue import Organisation, Venue
from tournaments.models.watched import Watched
from tournaments.tokens import new_code


class League(Watched):
    """Its row is the lock on its seasons and scores, taken after a venue's or an event's."""

    organisation = models.ForeignKey(Organisation, on_delete=models.PROTECT, related_name="leagues")
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(max_length=80)
    venues = models.ManyToManyField(Venue, related_name="leagues")
    prizes = models.JSONField(default=list)  # the latest championship's, in cents, from first place down


class Season(Watched):
    """A year's own copy of the terms, so that changing them rewrites no other year."""

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="seasons")
    year = models.PositiveSmallIntegerField()
    terms_data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "year"], name="one_season_a_year")]

    @property
    def terms(self) -> LeagueTerms:
        return LeagueTerms.model_validate(self.terms_data)


class LeagueImport(models.Model):
    """One file of past results or standings. Deleting it takes its scores away."""

    league = models.ForeignKey(League, on_delete=models.CASCADE, related_name="imports")
    kind = models.CharField(max_length=16)
    at = models.DateTimeField()


class ErasedName(models.Model):
    """All that is kept of an erased player's name, so that an old file does not bring them back."""

    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="erased_names")
    digest = models.CharField(max_length=64)


class Score(Watched):
    """A player's result on one night, or their carried total. Merging players can leave two on a night."""

    league = models.ForeignKey(League, on_delete=models.PROTECT, related_name="scores")
    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="scores")
    entry = models.ForeignKey(Entry, null=True, on_delete=models.CASCADE, related_name="scores")
    imported = models.ForeignKey(LeagueImport, null=True, on_delete=models.CASCADE, related_name="scores")

    night = models.CharField(max_length=32)  # the same for every score of one event
    title = models.CharField(max_length=170)
    day = models.DateField()  # on which it was due to start, at its venue
    year = models.PositiveSmallIntegerField()
    quarter = models.PositiveSmallIntegerField()  # 0 for a carried total that counts only for the year

    points = models.FloatField()
    nights = models.PositiveIntegerField(default=1)
    wins = models.PositiveIntegerField(default=0)  # each is a certificate

    # What the formula was given, so that a corrected one can be applied.
    by_formula = models.BooleanField(default=False)
    place = models.PositiveIntegerField(null=True)
    tied = models.PositiveIntegerField(default=1)  # how many share the place
    entries = models.PositiveIntegerField(default=0)
    buy_in = models.DecimalField(max_digits=15, decimal_places=3, default=0)  # in the currency's units
    knockouts = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["league", "year", "quarter"])]
