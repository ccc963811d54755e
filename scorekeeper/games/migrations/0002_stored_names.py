from django.db import migrations


class Migration(migrations.Migration):
    """Only the classes change their names. The tables keep theirs."""

    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Game", "games_game"),
        migrations.AlterModelTable("Entry", "games_entry"),
        migrations.RenameModel("Game", "StoredGame"),
        migrations.RenameModel("Entry", "StoredEntry"),
    ]
