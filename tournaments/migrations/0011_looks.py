import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_pictures"),
    ]

    operations = [
        migrations.AddField(
            model_name="picture",
            name="darkest",
            field=models.CharField(default="#000000", max_length=7),
        ),
        migrations.AddField(
            model_name="picture",
            name="lightest",
            field=models.CharField(default="#ffffff", max_length=7),
        ),
        migrations.CreateModel(
            name="Look",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("theme", models.CharField(max_length=16)),
                ("accent", models.CharField(blank=True, max_length=7)),
                ("page", models.CharField(blank=True, max_length=7)),
                (
                    "background",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.picture",
                    ),
                ),
                (
                    "logo",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.picture",
                    ),
                ),
                (
                    "venue",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.venue"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
