"""A file to import."""

from hashlib import sha256
from typing import Any

from django import forms

from ...engine.errors import Unreadable
from ...engine.rules import read_rules_code, rules_code
from ...engine.wording import text
from ...sheets.files import MOST_BYTES, too_large
from .fields import ReadField, SecretField, refusals_as_faults


class ImportForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    rules = ReadField(lambda code: read_rules_code(code or "classic"))
    cells = forms.ChoiceField(choices=[("points", ""), ("totals", "")], required=False)
    confirm = forms.CharField(required=False)  # the fingerprint of what was previewed
    secret = SecretField()

    def clean_file(self) -> bytes:
        with refusals_as_faults():
            if not (upload := self.cleaned_data["file"]):
                raise Unreadable(text("Choose a file first."))
            if upload.size > MOST_BYTES:
                raise too_large()
        return bytes(upload.read())

    def fingerprint(self) -> str:
        sent: dict[str, Any] = self.cleaned_data
        how = f"{rules_code(sent['rules'])} {sent['cells']} ".encode()
        return sha256(how + sent["file"]).hexdigest()
