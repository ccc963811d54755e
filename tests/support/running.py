"""Runs a real `scorekeeper serve` on 127.0.0.1, and talks to it without a browser."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from tests.support.waiting import TIMEOUT_SECONDS, wait_until

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "scorekeeper"]
CSRF = "c" * 32


def free_port():
    """Return a free port that the system will not give to a parallel test in the next minute.

    Closing a connection leaves the port in TIME_WAIT. That keeps it from being handed out, but
    a server that asks for it by number can still listen on it.
    """
    with socket.create_server(("127.0.0.1", 0)) as probe:
        with socket.create_connection(probe.getsockname()):
            probe.accept()[0].close()
        return probe.getsockname()[1]


def environment(folder, database="", **settings):
    """Return a server's environment. `settings` are named without the SCOREKEEPER_ prefix."""
    # Without cached bytecode, every server and worker process would compile the project again.
    dropped = ("SCOREKEEPER_", "DJANGO_", "PYTHONDONTWRITEBYTECODE", "PORT")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    own = {f"SCOREKEEPER_{name}": str(value) for name, value in settings.items()}
    return inherited | own | {"SCOREKEEPER_DATA_DIR": str(folder), "DATABASE_URL": database}


def refused_start(folder, *arguments, **settings):
    """Check that `serve` refuses to start, with a message of one line, and return the message."""
    command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", *arguments]
    env = environment(folder, **settings)
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


class Server:
    """A server process. It keeps its port and its data when it is stopped and started again."""

    def __init__(self, folder, database="", *, workers=1, command=COMMAND, **settings):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env = environment(folder, database, **settings)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"{self.port}.log"
        self.command = [*command, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--workers", str(workers)]

    def start(self, until=200):
        """Start the server, and wait until its health check has this status."""
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, stdout=log, stderr=log, cwd=self.folder
            )

        def is_up():
            assert self.process.poll() is None, f"The server ended:\n{self.log.read_text()}"
            with suppress(OSError):
                return ApiClient(self).get("/healthz").status == until

        try:
            wait_until(is_up)
        except AssertionError:
            self.stop()
            raise
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(20)

    def run_command(self, *arguments):
        """Run another `scorekeeper` command on the server's data."""
        return subprocess.run([*COMMAND, *arguments], env=self.env, capture_output=True, text=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


@dataclass
class ApiResponse:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class ApiClient:
    """An HTTP client with one connection. Games, clubs and nights are given by their paths."""

    def __init__(self, server, browser="b"):
        self.connection = http.client.HTTPConnection(
            "127.0.0.1", server.port, timeout=TIMEOUT_SECONDS
        )
        self.headers = {"Cookie": f"csrftoken={CSRF}; browser={browser * 22}", "X-CSRFToken": CSRF}

    def request(self, method, path, body=None, headers=None):
        self.connection.request(method, path, body, self.headers | (headers or {}))
        response = self.connection.getresponse()
        return ApiResponse(response.status, response.headers, response.read())

    def get(self, path, headers=None):
        return self.request("GET", path, None, headers)

    def post(self, path, headers=None, **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, urlencode(fields, True).encode(), kind | (headers or {}))

    def upload(self, content, **fields):
        parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
        parts.append(('name="file"; filename="any"', content))
        body = b"".join(
            f"--edge\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + value + b"\r\n"
            for head, value in parts
        )
        kind = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self.request("POST", "/import/", body + b"--edge--\r\n", kind)

    def restore(self, content):
        """Import a file: preview it, and confirm if the preview offers that."""
        preview = self.upload(content)
        offered = re.search(r'name="confirm"\s+value="(\w+)"', preview.text)
        return self.upload(content, confirm=offered[1]) if offered else preview

    def start(self, *names, rules="classic", **fields):
        """Start a game and return its scoring link."""
        return self.send("/", player=names or ("Åsa", "Bo"), rules=rules, **fields)

    def sync(self, game, **batch):
        body = json.dumps({"seen": None, "entries": []} | batch).encode()
        return self.request("POST", f"{game}sync/", body, {"Content-Type": "application/json"})

    def move(self, game, revision, play, key=None, last=None):
        """Send one play. The result has the entries after `revision`, ours first if accepted."""
        entry = {"do": "play", "play": play, "key": key or f"k{revision}"}
        response = self.sync(game, seen=revision, last=last or f"k{revision - 1}", entries=[entry])
        assert response.status == 200, response.text
        return json.loads(response.body)

    def send_picture(self, game, jpeg, gap="none", phone="camera", start=True):
        """Send a picture as the table camera does."""
        address = f"{game}camera/look/?phone={phone}&gap={gap}&start={start}"
        return self.request("POST", address, jpeg, {"Content-Type": "image/jpeg"})

    def proposal(self, game):
        return json.loads(self.sync(game).body)["camera"]["proposal"]

    def log(self, game):
        return json.loads(self.sync(game).body)["entries"]

    def play(self, game, *entries):
        """Append entries that must be accepted. A string is a play in turn notation."""
        log = self.log(game)
        keyed = [
            ({"do": "play", "play": entry} if isinstance(entry, str) else entry)
            | {"key": f"k{revision}"}
            for revision, entry in enumerate(entries, start=len(log))
        ]
        response = self.sync(game, seen=len(log), last=log[-1]["key"] if log else "", entries=keyed)
        result = json.loads(response.body)
        assert (len(result["entries"]), result["refusal"]) == (len(entries), None)
        return game

    def sheet(self, game):
        """Return the game's JSON export."""
        return json.loads(self.get(f"{game}sheet.json").body)

    def turns(self, game):
        """Return the game's turns, in turn notation."""
        return [turn["play"] for turn in self.sheet(game)["turns"]]

    def revision(self, game):
        return len(self.log(game))

    def watch_link(self, game):
        return f"/g/{json.loads(self.sync(game).body)['watching']}/"

    def send(self, path, **fields):
        """Post a form that must be accepted, and return where it redirects to."""
        response = self.post(path, **fields)
        assert response.status == 302, response.text
        return response.headers["Location"]

    def create_club(self, *members, name="Ours"):
        club = self.send("/clubs/", name=name)
        if members:
            self.send(f"{club}members/", names="\n".join(members))
        return club

    def create_night(self, club, names, **plan):
        defaults = {
            "day": time.strftime("%Y-%m-%d"),
            "rules": "ten_rounds",
            "table_size": 4,
            "games": 2,
        }
        return self.send(f"{club}nights/new/", names="\n".join(names), **defaults | plan)

    def household_link(self):
        return re.search(r"/h/[\w-]{22}/", self.get("/household/").text)[0]

    def listed_games(self):
        """Return the scoring links under History."""
        return set(re.findall(r'href="(/g/[\w-]{22}/)"', self.get("/games/").text))

    def read_only_link(self, path):
        """Return the path of the same page under the club's read-only link."""
        club = re.match(r"/c/[^/]+/", path)[0]
        shown = re.search(r'value="[^"]*(/c/[^/]+/)"', self.get(f"{club}share/").text)[1]
        return path.replace(club, shown)

    def table_card_link(self, night, table):
        """Return the link that is printed on a table's card."""
        return re.search(r"/t/[\w-]{22}/", self.get(f"{night}game/1/table/{table}/").text)[0]

    def game_at_table(self, night, table):
        """Return the game that a table is playing."""
        return self.get(self.table_card_link(night, table)).headers["Location"]

    def open_stream(self, game):
        """Open the event stream of a game or a night. It takes over the connection."""
        self.connection.request("GET", f"{game}events/")
        return self.connection.getresponse()


def events_until_the_end(stream):
    """Read a stream to its end. On a busy machine it has had time to repeat its last stamp."""
    return set(iter(lambda: next_event(stream), None))


def next_event(stream):
    """Return the stamp in the stream's next event, or None once it has ended."""
    while line := stream.readline():
        if line.startswith(b"data: "):
            return line[6:].strip().decode()
    return None
