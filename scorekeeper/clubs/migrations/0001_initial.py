from django.db import migrations, models

from scorekeeper.games.migrations._operations import take_over


class Migration(migrations.Migration):
    """The migrations of `games` make these tables. Only Python's names for them change here."""

    dependencies = [("games", "0008_camera")]
    operations = [
        take_over(
            "Club", "ClubRules", "Member", "Night", "NightTable", "Result", "Season", "Sitting"
        ),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Sitting", "ClubGame"),
                migrations.RenameField("Result", "sitting", "club_game"),
                migrations.AlterField(
                    "Result",
                    "club_game",
                    models.ForeignKey(
                        "clubs.ClubGame",
                        models.CASCADE,
                        related_name="results",
                        db_column="sitting_id",
                    ),
                ),
                migrations.AlterField(
                    "ClubGame",
                    "club",
                    models.ForeignKey("clubs.Club", models.CASCADE, related_name="club_games"),
                ),
                migrations.AlterField(
                    "ClubGame",
                    "game",
                    models.OneToOneField(
                        "games.StoredGame", models.SET_NULL, related_name="club_game", null=True
                    ),
                ),
                migrations.AlterField(
                    "ClubGame",
                    "night",
                    models.ForeignKey(
                        "clubs.Night", models.SET_NULL, related_name="club_games", null=True
                    ),
                ),
            ]
        ),
    ]
