"""A halt, and the announcement that devices go away, were known by their sentences. Now each names its setting."""

from typing import Any

from django.db import migrations

from rules_engine.rules.sections.seating import Seating

HALTS = ("halt_at", "halt_gap", "merge_timeout", "merge_halted")


def name_settings(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for table in apps.get_model("tables", "EventTable").objects.using(database).exclude(halted=""):
        rules = Seating.model_validate(table.event.rulebook_data["seating"])
        table.halted = next((name for name in HALTS if rules.cite(name) == table.halted), HALTS[0])
        table.save(update_fields=["halted"])
    log = apps.get_model("tournaments", "LogEntry").objects.using(database)
    # The software made no other announcement by itself.
    for announced in log.filter(action="announced", staff=None, device=""):
        announced.data["setting"] = "devices_away"
        announced.save(update_fields=["data"])


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_event_pulse"), ("tournaments", "0002_corrections")]

    operations = [migrations.RunPython(name_settings)]
