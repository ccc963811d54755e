import html
import re

import pytest
from django.core.cache import cache
from django.utils.html import strip_tags

from scorekeeper.engine.rules import read_rules, rules_code
from scorekeeper.games.models import StoredGame
from scorekeeper.games.replay import history_of


@pytest.fixture(autouse=True)
def fresh_server(db):
    cache.clear()


class Table:
    """A stored game, reached through its pages."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self.pk = StoredGame.objects.get(scoring_secret=url.split("/")[2]).pk

    @property
    def stored(self):
        return StoredGame.objects.get(pk=self.pk)

    @property
    def history(self):
        return history_of(self.stored)

    @property
    def watching(self):
        return f"/g/{self.stored.watching_secret}/"

    def get(self, path="", **query):
        return self.client.get(self.url + path, query)

    def post(self, path, headers=None, **fields):
        revision = self.stored.revision
        fields = {"revision": revision, "key": f"k{revision}"} | fields
        return self.client.post(self.url + path, fields, headers=headers)

    def move(self, play="", **fields):
        return self.post("move/", {"HX-Request": "true"}, play=play, **fields)


@pytest.fixture
def start(client):
    def start(*plays, players=("Åsa", "Bo"), **rules):
        response = client.post("/", {"player": players, "rules": rules_code(read_rules(rules))})
        table = Table(client, response["Location"])
        for play in plays:
            assert table.move(play).status_code == 200
        return table

    return start


def words(response):
    """What a page says, with a refusal that the script would show."""
    page = response.content.decode()
    refusals = re.findall(r'data-error="([^"]*)"', page)
    return " ".join(html.unescape(" ".join([*refusals, strip_tags(page)])).split())
