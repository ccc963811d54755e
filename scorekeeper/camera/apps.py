from django.apps import AppConfig


class CameraConfig(AppConfig):
    name = "scorekeeper.camera"

    def ready(self) -> None:
        from scorekeeper.camera import receivers  # noqa: F401 - importing them connects them
