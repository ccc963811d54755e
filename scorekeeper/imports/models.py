from django.db import models


class ImportProgress(models.Model):
    """How far a browser's long import has come. It is stored so that any process can report it."""

    browser = models.CharField(max_length=22, primary_key=True)
    storing = models.BooleanField(default=False)  # or else still reading
    done = models.PositiveIntegerField(default=0)
    games = models.PositiveIntegerField(default=0)  # 0 until the file has been opened
    noted = models.DateTimeField(auto_now=True)

    class Meta:
        db_table = "games_importprogress"

    def __str__(self) -> str:
        return f"{self.done} of {self.games}"
