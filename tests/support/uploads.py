"""Importing a file through its page."""

import re
from collections import defaultdict

from django.core.files.uploadedfile import SimpleUploadedFile


def upload(client, content, **fields):
    preview = client.post("/import/", {"file": SimpleUploadedFile("any", content), **fields})
    preview.sent = content
    return preview


def go_on(client, preview, **fields):
    """As the page does: the file again, with the preview's own fields."""
    hidden = defaultdict(list)
    for name, value in re.findall(r'type="hidden"\s+name="(\w+)"\s+value="([^"]*)"', preview.text):
        hidden[name].append(value)
    if "confirm" in fields:
        previewed = re.findall(r'name="confirm"\s+value="(\w+)', preview.text)[:1]
        fields["confirm"] = " ".join([*previewed, fields["confirm"]]).strip()
    hidden["overrides"] += fields.pop("overrides", [])
    return upload(client, preview.sent, **hidden | fields)


def stored(client, content, answer=""):
    """Upload and confirm a file, and give the address that it leads to."""
    return go_on(client, upload(client, content), confirm=answer)["Location"]
