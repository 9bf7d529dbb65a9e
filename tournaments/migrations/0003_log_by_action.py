from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_corrections"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(fields=["event", "action", "-id"], name="tournaments_event_i_fbcb58_idx"),
        ),
    ]
