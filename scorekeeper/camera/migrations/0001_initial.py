from django.db import migrations

from scorekeeper.games.migrations._operations import take_over


class Migration(migrations.Migration):
    """The migrations of `games` make these tables."""

    dependencies = [("games", "0008_camera")]
    operations = [take_over("TableCamera", "Evidence")]
