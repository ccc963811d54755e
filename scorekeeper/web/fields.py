"""Fields that the engine reads, so that a form refuses what it refuses, in its words."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from scorekeeper.engine.errors import ScorekeeperError, Unreadable
from scorekeeper.engine.wording import Text
from scorekeeper.web.tokens import SECRET_PATTERN


@contextmanager
def refusals_as_faults() -> Iterator[None]:
    try:
        yield
    except ScorekeeperError as refused:
        raise forms.ValidationError(str(refused)) from None


class ReadField(forms.Field):
    """Text that `read` makes a value of. It decides about a blank too."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        super().__init__(required=False)
        self.read = read

    def clean(self, value: Any) -> Any:
        with refusals_as_faults():
            return self.read(value or "")


class TextsField(forms.Field):
    """Every box of one name, in order."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)


class PressedField(forms.Field):
    """Whether a button or a ticked box sent its name, with whatever value."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> bool:
        return value is not None


class SecretField(forms.RegexField):
    """A secret made when the form was drawn. What is made with it is made once."""

    def __init__(self) -> None:
        super().__init__(f"^{SECRET_PATTERN}\\Z", required=False)


def first_fault(form: forms.Form) -> str:
    return next((str(faults[0]) for faults in form.errors.values()), "")


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Or its first fault, which the phone shows over the form as it was filled in."""
    if not form.is_valid():
        raise Unreadable(Text("{fault}", {"fault": first_fault(form)}))
    return form.cleaned_data
