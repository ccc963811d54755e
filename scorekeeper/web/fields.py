"""Form fields that the engine's readers check, so that a form gives the engine's own refusals."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from scorekeeper.engine.errors import ScorekeeperError, Unreadable
from scorekeeper.engine.wording import Text
from scorekeeper.web.tokens import SECRET_PATTERN


def invalid(reason: object) -> forms.ValidationError:
    return forms.ValidationError(str(reason))


@contextmanager
def refusals_as_faults() -> Iterator[None]:
    """Turn the engine's errors into a form's validation errors."""
    try:
        yield
    except ScorekeeperError as refused:
        raise invalid(refused) from None


class ReadField(forms.Field):
    """A text field whose value is made by the function `read`, which also gets a blank."""

    def __init__(self, read: Callable[[str], Any]) -> None:
        super().__init__(required=False)
        self.read = read

    def clean(self, value: Any) -> Any:
        with refusals_as_faults():
            return self.read(value or "")


class TextsField(forms.Field):
    """The values of every input with this name, in order."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)


class PressedField(forms.Field):
    """True if a button or a ticked box sent this name, with whatever value."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> bool:
        return value is not None


class SecretField(forms.RegexField):
    """A secret that was made when the form was drawn, so that sending it twice makes one thing."""

    def __init__(self) -> None:
        super().__init__(f"^{SECRET_PATTERN}\\Z", required=False)


def first_fault(form: forms.Form) -> str:
    return next((str(faults[0]) for faults in form.errors.values()), "")


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Give a form's cleaned data, or raise its first error, which the page shows above the form."""
    if not form.is_valid():
        raise Unreadable(Text("{fault}", {"fault": first_fault(form)}))
    return form.cleaned_data
