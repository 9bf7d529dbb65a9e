from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations


def order_by_entry(apps: Any, schema_editor: Any) -> None:
    """A shared bounty's odd cents go by the order of its credits. The stored ones went to the earliest entries."""
    credits = apps.get_model("tournaments", "Entry").knocked_out_by.through.objects.using(
        schema_editor.connection.alias
    )
    rows = list(credits.order_by("from_entry", "pk").values_list("from_entry", "to_entry"))
    for out, shared in groupby(rows, key=itemgetter(0)):
        hunters = [hunter for _, hunter in shared]
        if hunters != sorted(hunters):
            credits.filter(from_entry=out).delete()
            for hunter in sorted(hunters):
                credits.create(from_entry_id=out, to_entry_id=hunter)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_envelopes")]

    operations = [migrations.RunPython(order_by_entry, migrations.RunPython.noop)]
