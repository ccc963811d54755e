"""A real `scorekeeper serve` on 127.0.0.1, and a phone that talks to it without a browser."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "scorekeeper"]
CSRF = "c" * 32


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(folder, database="", **settings):
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith(("SCOREKEEPER_", "DJANGO_"))
    }
    own = {f"SCOREKEEPER_{name}": str(value) for name, value in settings.items()}
    return inherited | own | {"SCOREKEEPER_DATA_DIR": str(folder), "DATABASE_URL": database}


class Server:
    def __init__(self, folder, database="", *, workers=1, command=COMMAND, **settings):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env = environment(folder, database, **settings)
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"{self.port}.log"
        self.command = [*command, "serve", "--host", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--workers", str(workers)]

    def start(self, until=200):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, stdout=log, stderr=log, cwd=self.folder
            )
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                if Phone(self).get("/healthz").status == until:
                    return self
            except OSError:
                time.sleep(0.05)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(20)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Phone:
    def __init__(self, server):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.headers = {"Cookie": f"csrftoken={CSRF}; browser={'b' * 22}", "X-CSRFToken": CSRF}

    def request(self, method, path, body=None, headers=None):
        self.connection.request(method, path, body, self.headers | (headers or {}))
        response = self.connection.getresponse()
        return Answer(response.status, response.headers, response.read())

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
        """Previews a file, and confirms it if it can be."""
        preview = self.upload(content)
        offered = re.search(r'name="confirm"\s+value="(\w+)"', preview.text)
        return self.upload(content, confirm=offered[1]) if offered else preview

    def start(self, *names, rules="classic", **fields):
        answer = self.post("/", player=names or ("Åsa", "Bo"), rules=rules, **fields)
        assert answer.status == 302, answer.text
        return answer.headers["Location"]

    def sync(self, game, **batch):
        body = json.dumps({"seen": None, "entries": []} | batch).encode()
        return self.request("POST", f"{game}sync/", body, {"Content-Type": "application/json"})

    def move(self, game, revision, play, key=None, last=None):
        """The game's news after `revision`, which begins with this play if it was taken."""
        entry = {"do": "play", "play": play, "key": key or f"k{revision}"}
        answer = self.sync(game, seen=revision, last=last or f"k{revision - 1}", entries=[entry])
        assert answer.status == 200, answer.text
        return json.loads(answer.body)

    def look(self, game, jpeg, view="clear", phone="eye", start=True):
        address = f"{game}camera/look/?phone={phone}&view={view}&start={start}"
        return self.request("POST", address, jpeg, {"Content-Type": "image/jpeg"})

    def log(self, game):
        return json.loads(self.sync(game).body)["entries"]

    def play(self, game, *entries):
        """An entry is a play in turn notation, or an entry as the log has it."""
        log = self.log(game)
        keyed = [
            ({"do": "play", "play": entry} if isinstance(entry, str) else entry)
            | {"key": f"k{revision}"}
            for revision, entry in enumerate(entries, start=len(log))
        ]
        answer = self.sync(game, seen=len(log), last=log[-1]["key"] if log else "", entries=keyed)
        news = json.loads(answer.body)
        assert (len(news["entries"]), news["refusal"]) == (len(entries), None)
        return game

    def revision(self, game):
        return len(self.log(game))

    def watch_link(self, game):
        return f"/g/{json.loads(self.sync(game).body)['watching']}/"

    def send(self, path, **fields):
        """A form that must be taken. Gives where it leads."""
        answer = self.post(path, **fields)
        assert answer.status == 302, answer.text
        return answer.headers["Location"]

    def found(self, *members, name="Ours"):
        club = self.send("/clubs/", name=name)
        if members:
            self.send(f"{club}members/", names="\n".join(members))
        return club

    def night(self, club, names, **plan):
        usual = {
            "day": time.strftime("%Y-%m-%d"),
            "rules": "ten_rounds",
            "table_size": 4,
            "games": 2,
        }
        return self.send(f"{club}nights/new/", names="\n".join(names), **usual | plan)

    def showing(self, path):
        """The same page under the club's showing link."""
        club = re.match(r"/c/[^/]+/", path)[0]
        shown = re.search(r'value="[^"]*(/c/[^/]+/)"', self.get(f"{club}share/").text)[1]
        return path.replace(club, shown)

    def card(self, night, table):
        return re.search(r"/t/[\w-]{22}/", self.get(f"{night}game/1/table/{table}/").text)[0]

    def table(self, night, table):
        return self.get(self.card(night, table)).headers["Location"]

    def follow(self, game):
        self.connection.request("GET", f"{game}events/")
        return self.connection.getresponse()


def next_event(stream):
    """The next stamp, or None once the stream has ended."""
    while line := stream.readline():
        if line.startswith(b"data: "):
            return line[6:].strip().decode()
    return None
