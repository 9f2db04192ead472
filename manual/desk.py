"""A reader's desk: an empty folder, a shell in it, and at most one station in a second terminal."""

import json
import os
import re
import select
import shlex
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

ADDRESS = re.compile(
    r"\w+://([\w.-]+)|(?<![\w.])(\d+(?:\.\d+){3})(?![\w.])|--(?:dis-)?(?:send|listen)[ =]([\w.-]+)"
)
DIS_ADDRESS = re.compile(r"127\.0\.0\.1:300\d\b")
LINK = re.compile(r"(http://127\.0\.0\.1:\d+)/#key=(\S+)")
START_AND_STOP_S = 120


def refuse_other_hosts(text: str) -> None:
    hosts = {host for match in ADDRESS.findall(text) for host in match} - {"", "127.0.0.1"}
    assert not hosts, (
        f"the manual's commands may name no address but 127.0.0.1, and this has {hosts}:\n{text}"
    )


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def end_group(process: subprocess.Popen[str]) -> None:
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    process.communicate()


class Desk:
    def __init__(self, folder: Path, logs: Path, environment: dict[str, str], patience_s: float) -> None:
        self.folder, self.logs, self.environment, self.patience_s = folder, logs, environment, patience_s
        self.ports: dict[str, str] = {}
        self.jobs: dict[int, tuple[str, Path]] = {}
        self.station: tuple[subprocess.Popen[str], Path] | None = None
        self.count = 0
        self.shell = self._start(
            ["bash", "-u", "-o", "pipefail"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def run(self, command: str) -> str:
        """Fails unless the command succeeds, and gives what it printed. `wait` gives what its jobs printed."""
        refuse_other_hosts(command)
        # The usual ports may belong to a real exercise, or to another run of these tests.
        command = DIS_ADDRESS.sub(
            lambda at: self.ports.setdefault(at[0], f"127.0.0.1:{free_port()}"), command
        )
        if command.startswith("defilade play") and "--help" not in command:
            return self._open_station(command)
        if command == "wait":
            jobs, self.jobs = self.jobs, {}
            return "".join(self._checked(f"wait {pid}", *job) for pid, job in jobs.items())
        log = self._new_log()
        redirected = f"{{ {command}\n}} </dev/null >{shlex.quote(str(log))} 2>&1"
        if command.endswith("&"):
            self.jobs[self._ask(f"{redirected}; echo $!", command)] = command, log
            return ""
        return self._checked(redirected, command, log)

    def finish(self) -> None:
        assert not self.jobs, f"the page never waits for {[command for command, _ in self.jobs.values()]}"
        self._close_station()

    def clear(self) -> None:
        """Ends whatever a failure has left running."""
        end_group(self.shell)
        if self.station:
            end_group(self.station[0])

    def _start(self, words: list[str], stdin: int, stdout: int) -> subprocess.Popen[str]:
        return subprocess.Popen(
            words,
            cwd=self.folder,
            env=self.environment,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    def _new_log(self) -> Path:
        self.count += 1
        return self.logs / f"{self.count}.log"

    def _ask(self, line: str, command: str) -> int:
        assert self.shell.stdin and self.shell.stdout
        print(line, file=self.shell.stdin, flush=True)
        is_done, _, _ = select.select([self.shell.stdout], [], [], self.patience_s)
        assert is_done, f"no end after {self.patience_s} s of: {command}"
        answer = self.shell.stdout.readline().strip()
        assert answer.isdigit(), f"the shell gave up at: {command}\n{answer}"
        return int(answer)

    def _checked(self, line: str, command: str, log: Path) -> str:
        status = self._ask(f"{line}; echo $?", command)
        output = log.read_text(errors="replace")
        assert status == 0, f"exit status {status} from: {command}\n{output[-4000:]}"
        return output

    def _open_station(self, command: str) -> str:
        """It stays open until the next one, or the page's end. The shell gets `URL` and `HOST`, as api.md says."""
        self._close_station()
        words, log = shlex.split(command), self._new_log()
        words += [] if "--no-open" in words else ["--no-open"]
        words += [] if "--port" in words else ["--port", "0"]
        with log.open("w") as file:
            process = self._start(words, stdin=subprocess.DEVNULL, stdout=file.fileno())
        self.station = process, log
        deadline = time.monotonic() + START_AND_STOP_S
        while not (link := LINK.search(log.read_text())):
            is_starting = process.poll() is None and time.monotonic() < deadline
            assert is_starting, f"no link from: {command}\n{log.read_text()}"
            time.sleep(0.05)
        url, key = link.groups()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        direct.addheaders.append(("Authorization", f"Bearer {key}"))
        for route in "openapi.json", "state":
            with direct.open(f"{url}/api/{route}", timeout=START_AND_STOP_S) as answer:
                assert json.load(answer)
        self.run(f"URL={url} HOST={shlex.quote(key)}")
        return log.read_text()

    def _close_station(self) -> None:
        if self.station:
            process, log = self.station
            process.send_signal(signal.SIGINT)
            status = process.wait(START_AND_STOP_S)
            assert status == 0, f"the station ended with {status}:\n{log.read_text()}"
            self.station = None
