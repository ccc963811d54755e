"""Templates are indented to be read. Phones need not download that."""

import re

from django.template import Origin
from django.template.loaders import filesystem


class UnindentingLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        return re.sub(r"\n\s+", "\n", super().get_contents(origin))
