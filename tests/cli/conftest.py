"""The command line, in this process where that will do, and as a real process where not."""

import json
import os
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest
from click.testing import CliRunner

from archive.cli import main

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _apart_from_the_users_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SACKSON_ARCHIVE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("SACKSON_ARCHIVE_PASSWORD", raising=False)


@pytest.fixture
def run():
    def run(*args, stdin=None):
        return CliRunner().invoke(main, list(map(str, args)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def write(tmp_path):
    """Writes a file under the working folder, and gives its name."""

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write


@pytest.fixture
def many_records():
    def text(count, name="Game"):
        record = '[Game "vassals"]\n[Title "{} {}"]\n1. d3-d2 {{Note.}} e2-e3 *\n\n'
        return "".join(record.format(name, number) for number in range(count))

    return text


@pytest.fixture
def start():
    """Starts the command as a process, which is killed after the test."""
    processes = []

    def start(*args, env=(), **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"PYTHONPATH": str(ROOT)} | dict(env)
        environment.pop("PYTHONUNBUFFERED", None)
        command = [sys.executable, "-m", "archive", *map(str, args)]
        # A shell's background job ignores Ctrl-C, and its children would too.
        inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
        processes.append(subprocess.Popen(command, env=environment, **pipes | streams))
        signal.signal(signal.SIGINT, inherited)
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()


class Server:
    def __init__(self, process):
        self.process = process
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = process.stdout.readline().decode()
            assert line, process.stderr.read().decode()
            self.greeting += line
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", self.greeting)[1])

    def ask(self, method, path, body=None, headers=None):
        """The status, and the answer as JSON if it is JSON."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            sent = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, path, sent, headers or {})
            response = connection.getresponse()
            answer = response.read().decode()
            is_json = response.headers["Content-Type"] == "application/json"
            return response.status, json.loads(answer) if is_json else answer
        finally:
            connection.close()

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def serve(start):
    return lambda *args, **more: Server(start(*args, "--port", 0, **more))
