from typing import Any

from django.db import migrations, models

from scorekeeper.formats.game_file import new_id


def give_ids(apps: Any, schema_editor: Any) -> None:
    """A default is worked out once for all the rows, and each game needs an id of its own."""
    games = apps.get_model("games", "StoredGame").objects.using(schema_editor.connection.alias)
    for pk in list(games.values_list("pk", flat=True)):
        games.filter(pk=pk).update(file_id=new_id())


class Migration(migrations.Migration):
    dependencies = [("games", "0002_stored_names")]

    operations = [
        migrations.RenameField("StoredGame", "rematch_watching_secret", "next_watching_secret"),
        migrations.AddField(
            "StoredGame", "file_id", models.CharField(default=new_id, max_length=64)
        ),
        migrations.RunPython(give_ids, migrations.RunPython.noop),
    ]
