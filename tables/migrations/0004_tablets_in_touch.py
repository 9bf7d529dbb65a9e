from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_names_for_sentences"),
    ]

    operations = [
        migrations.AddField(
            model_name="tablet",
            name="heard_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tablet",
            name="out_of_touch",
            field=models.BooleanField(default=False),
        ),
    ]
