"""A migration operation that the other apps' first migrations share."""

from django.db import migrations
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


def take_over(*names: str) -> Operation:
    """Move models from `games` to the migrating app. No table or row is touched."""
    return migrations.SeparateDatabaseAndState(state_operations=[_TakeOver(names)])


class _TakeOver(Operation):
    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = [name.lower() for name in names]

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        new_labels = {f"games.{name}": f"{app_label}.{name}" for name in self.names}
        moved = [state.models["games", name].clone() for name in self.names]
        for model in moved:
            state.remove_model("games", model.name_lower)
            model.app_label = app_label
            model.options["db_table"] = f"games_{model.name_lower}"
            for name, field in model.fields.items():
                _, _, args, kwargs = field.deconstruct()
                if kwargs.get("to") in new_labels:
                    kwargs["to"] = new_labels[kwargs["to"]]
                    model.fields[name] = type(field)(*args, **kwargs)
        for model in moved:
            state.add_model(model)
