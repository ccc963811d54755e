from typing import Any

from django.db import migrations

from scorekeeper.engine.errors import ScorekeeperError
from scorekeeper.engine.history import History
from scorekeeper.engine.players import Seat
from scorekeeper.engine.rules import read_rules
from scorekeeper.games.replay import ENTRY_COLUMNS, replayed
from scorekeeper.games.summary import Summary, SummaryField

FIELDS = ["present", "players", "turns", "round", "last_round", "winners", "date"]


def rebuild_summaries(apps: Any, schema_editor: Any) -> None:
    """Replay each game whose summary lacks some of the fields."""
    games = apps.get_model("games", "StoredGame").objects.using(schema_editor.connection.alias)
    for pk in list(games.exclude(summary__has_keys=FIELDS).values_list("pk", flat=True)):
        game = games.get(pk=pk)
        games.filter(pk=pk).update(summary=_from_the_log(game) or _filled_in(game.summary))


def _from_the_log(game: Any) -> dict[str, Any] | None:
    """None if the log is damaged, since the old summary then knows more than a replay does."""
    try:
        start = History.start(read_rules(game.rules), [Seat(**seat) for seat in game.seats])
    except ScorekeeperError:
        return None
    history = replayed(game, start, game.entries.order_by("revision").values_list(*ENTRY_COLUMNS))
    return None if history.stopped else Summary.from_history(history).as_json()


def _filled_in(old: dict[str, Any]) -> dict[str, Any]:
    winner = old.pop("winner", None)
    players = old.get("figures") or old["seats"]
    return {
        "present": old["seats"],
        "players": [(player["name"], player.get("total", 0)) for player in players],
        "turns": 0,
        "round": 1,
        "last_round": False,
        "winners": [winner] if winner else [],
        "date": None,
    } | old


class Migration(migrations.Migration):
    dependencies = [("games", "0008_camera")]
    operations = [
        migrations.RunPython(rebuild_summaries, migrations.RunPython.noop),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("StoredGame", "summary", SummaryField())]
        ),
    ]
