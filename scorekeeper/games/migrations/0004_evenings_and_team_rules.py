from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0003_ids_and_next_games")]

    operations = [
        migrations.AddField("SavedRules", "teams", models.BooleanField(default=False)),
        migrations.AddField(
            "StoredGame",
            "rematch_of",
            models.ForeignKey("games.StoredGame", models.SET_NULL, related_name="+", null=True),
        ),
    ]
