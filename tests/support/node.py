"""Runs a script from tests/phone/ under the Node that comes with Playwright."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import playwright

NODE = (
    Path(playwright.__file__).parent
    / "driver"
    / ("node.exe" if sys.platform == "win32" else "node")
)


@contextmanager
def node(script):
    """Yields a function that sends the script one line of JSON, and returns its line in answer."""
    command = [NODE, "--no-warnings", Path(__file__).parent.parent / "phone" / script]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:

        def ask(question):
            print(json.dumps(question), file=process.stdin, flush=True)
            answer = process.stdout.readline()
            assert answer, f"{script} has stopped; see its error output"
            return json.loads(answer)

        try:
            yield ask
        finally:
            process.kill()
