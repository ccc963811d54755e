from django.db import models

from scorekeeper.games.models import StoredGame


class TableCamera(models.Model):
    """What a game's table camera saw last: the dice's places and faces, but no picture."""

    game = models.OneToOneField(StoredGame, models.CASCADE, primary_key=True, related_name="+")
    phone = models.CharField(max_length=32)  # identifies the one phone that is the camera
    tray = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0)  # of the game, when the last picture came
    picture = models.CharField(max_length=32, blank=True)  # the key of the throw last seen

    class Meta:
        db_table = "games_tablecamera"

    def __str__(self) -> str:
        return f"Camera of game {self.game_id}"


class Evidence(models.Model):
    """A photo of one throw's dice, cropped from a picture. The play's entry holds its key."""

    game = models.ForeignKey(StoredGame, models.CASCADE, related_name="evidence", db_index=False)
    key = models.CharField(max_length=32)
    faces = models.CharField(max_length=6)  # as they were read
    jpeg = models.BinaryField()

    class Meta:
        db_table = "games_evidence"
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_picture")]

    def __str__(self) -> str:
        return f"Picture of game {self.game_id}"
