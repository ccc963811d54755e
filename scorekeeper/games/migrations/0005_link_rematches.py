from typing import Any

from django.db import migrations


def link_rematches(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("games", "StoredGame").objects.using(schema_editor.connection.alias)
    followed = games.exclude(rematch_scoring_secret="").values_list("pk", "rematch_scoring_secret")
    for pk, secret in list(followed):
        games.filter(scoring_secret=secret).update(rematch_of=pk)


class Migration(migrations.Migration):
    """Apart from the last, since PostgreSQL cannot index a column that it is still checking."""

    dependencies = [("games", "0004_evenings_and_team_rules")]

    operations = [migrations.RunPython(link_rematches, migrations.RunPython.noop)]
