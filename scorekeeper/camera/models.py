from django.db import models

from scorekeeper.games.models import StoredGame


class TableCamera(models.Model):
    """What a game's table camera saw last. It holds places and faces, and no picture."""

    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")
    phone = models.CharField(max_length=32)  # a key of the one phone whose looks count
    tray = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)  # of the game, at that look
    picture = models.CharField(max_length=32, blank=True)  # the key of the throw in question

    class Meta:
        db_table = "games_tablecamera"

    def __str__(self) -> str:
        return f"Camera of game {self.game_id}"


class Evidence(models.Model):
    """The dice of one throw, cut from a picture. A play names it by its key."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="evidence", db_index=False)
    key = models.CharField(max_length=32)
    faces = models.CharField(max_length=6)  # as they were read
    jpeg = models.BinaryField()

    class Meta:
        db_table = "games_evidence"
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_picture")]

    def __str__(self) -> str:
        return f"Picture of game {self.game_id}"
