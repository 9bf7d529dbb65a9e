from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision
from django.db import migrations, models


def tell_seats_from_money(apps: Any, schema_editor: Any) -> None:
    """A satellite's slip for a seat's value or more was for a seat."""
    slips = apps.get_model("tournaments", "Payout").objects.using(schema_editor.connection.alias)
    for slip in slips.filter(event__prize_plan_data__method="seats").select_related("event__venue"):
        value = Decimal(str(slip.event.prize_plan_data["seat_value"]))
        cents = round(value.scaleb(get_currency_precision(slip.event.venue.currency)))
        if abs(slip.prize) >= cents:
            slips.filter(pk=slip.pk).update(seat=cents if slip.prize > 0 else -cents)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_door"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="sales_closed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="payout",
            name="seat",
            field=models.BigIntegerField(default=0),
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
        migrations.RunPython(tell_seats_from_money, migrations.RunPython.noop),
    ]
