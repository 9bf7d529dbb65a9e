import django.db.models.deletion
from django.db import migrations, models

import tournaments.tokens


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0009_publicity"),
    ]

    operations = [
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=tournaments.tokens.new_token, max_length=32, unique=True)),
                (
                    "purpose",
                    models.CharField(
                        choices=[("logo", "Logo"), ("background", "Background"), ("sponsor", "Sponsor")], max_length=16
                    ),
                ),
                ("content_type", models.CharField(max_length=16)),
                ("width", models.PositiveIntegerField()),
                ("height", models.PositiveIntegerField()),
                ("lost_on_dark", models.BooleanField(default=False)),
                ("lost_on_light", models.BooleanField(default=False)),
                ("draft_since", models.DateTimeField(null=True)),
                ("content", models.BinaryField()),
                (
                    "venue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="tournaments.venue"
                    ),
                ),
            ],
        ),
    ]
