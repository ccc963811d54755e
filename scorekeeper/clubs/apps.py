from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "scorekeeper.clubs"

    def ready(self) -> None:
        from scorekeeper.clubs import receivers  # noqa: F401 - importing them connects them
