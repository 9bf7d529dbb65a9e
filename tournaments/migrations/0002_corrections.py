from decimal import Decimal
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from babel.numbers import get_currency_precision
from django.db import migrations, models

from tournaments.core.names import search_form
from tournaments.players.selectors.known_names import name_digest


def tell_seats_from_money(apps: Any, schema_editor: Any) -> None:
    """A satellite's slip for a seat's value or more was for a seat."""
    slips = apps.get_model("tournaments", "Payout").objects.using(schema_editor.connection.alias)
    for slip in slips.filter(event__prize_plan_data__method="seats").select_related("event__venue"):
        value = Decimal(str(slip.event.prize_plan_data["seat_value"]))
        cents = round(value.scaleb(get_currency_precision(slip.event.venue.currency)))
        if abs(slip.prize) >= cents:
            slips.filter(pk=slip.pk).update(seat=cents if slip.prize > 0 else -cents)


def remember_merged_names(apps: Any, schema_editor: Any) -> None:
    """The stored answer to a merge is all that knows the duplicate's name, and old answers are now pruned."""

    def rows(model: str) -> Any:
        return apps.get_model("tournaments", model).objects.using(schema_editor.connection.alias)

    merges = rows("LogEntry").filter(action="player_changed", data__has_key="merged")
    became: dict[int, int] = {}
    for data in merges.order_by("-pk").values_list("data", flat=True):
        became[data["merged"]] = became.get(data["player"], data["player"])
    for answer in rows("Request").filter(logged__in=merges).select_related("logged"):
        name, player = answer.message.partition(" is now part of ")[0], became[answer.logged.data["merged"]]
        if (kept := rows("Player").filter(pk=player).first()) is None:
            continue
        if kept.erased:
            rows("ErasedName").create(player=kept, digest=name_digest(kept.organisation_id, name))
            rows("Request").filter(pk=answer.pk).update(message="That was done.")
        elif "…" not in name:  # which is what erasing somebody else left of it
            rows("Alias").create(player=kept, name=name, search_name=search_form(name))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="leagueimport",
            name="fingerprint",
        ),
        migrations.AddField(
            model_name="entry",
            name="known_real",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="source",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="event",
            name="sales_closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="event",
            name="league_terms_data",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="payout",
            name="seat",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="request",
            name="at",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="chipchange",
            name="why",
            field=models.CharField(
                choices=[
                    ("buy-in", "Entries"),
                    ("rebuy", "Rebuys"),
                    ("add_on", "Add-ons"),
                    ("void", "Entries taken back"),
                    ("field size", "Stacks fitted to the field"),
                    ("race", "Chip races"),
                    ("correction", "Corrections from the tray"),
                    ("forfeit", "Short blinds forfeited"),
                    ("penalty", "Penalties"),
                    ("left", "Players who left"),
                    ("given up", "Stacks given up"),
                    ("disqualified", "Disqualifications"),
                    ("top-up", "Top-ups"),
                    ("cash-out", "Cash-outs"),
                    ("collection", "The collection"),
                    ("carried", "Taken to another table"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="why_cancelled",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrew", "Cancelled by the player"),
                    ("removed", "Cancelled by staff"),
                    ("lapsed", "Lapsed unpaid"),
                    ("never_seated", "Did not get to play"),
                    ("unanswered", "Did not come when called"),
                    ("no_show", "Did not come"),
                    ("made_up", "Removed as a made-up name"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=60)),
                ("search_name", models.TextField()),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="tournaments.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ErasedName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="erased_names",
                        to="tournaments.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReplacedPhone",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token_digest", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="replaced_phones",
                        to="tournaments.player",
                    ),
                ),
            ],
        ),
        migrations.RunPython(tell_seats_from_money, migrations.RunPython.noop),
        migrations.RunPython(remember_merged_names, migrations.RunPython.noop),
    ]
