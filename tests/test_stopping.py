"""Signals, dying workers and closed streams, on real processes."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

if not Path(f"/proc/self/task/{os.getpid()}").exists():
    pytest.skip("needs Linux's /proc", allow_module_level=True)

COMMAND = [sys.executable, "-m", "timex_it", "tag"]
RECORDS = (json.dumps({"text": "È arrivato ieri.", "date": "2004-09-07"}) + "\n").encode() * 1000


def living(group):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, process_group = path.read_text().rpartition(")")[2].split()[:3]
            if int(process_group) == group and state != "Z":
                found.append(int(path.parent.name))
    return found


def until(condition, step=lambda: None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        step()
        time.sleep(0.01)


@contextlib.contextmanager
def running(folder, jobs=2, hangup=signal.SIG_DFL):
    """The command, halfway through replacing out.jsonl, with its input still open."""

    def set_signals():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, hangup)

    (folder / "out.jsonl").write_text("earlier")
    with subprocess.Popen(
        [*COMMAND, "--from", "jsonl", "-o", folder / "out.jsonl", "--jobs", str(jobs)],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,
        preexec_fn=set_signals,
    ) as process:
        try:
            until(lambda: list(folder.glob(".*.part")), lambda: process.stdin.write(RECORDS))
            yield process
            until(lambda: not living(process.pid))
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("send", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_nothing_behind(tmp_path, number, send):
    with running(tmp_path) as process:
        send(process.pid, number)
        assert (process.wait(30), process.stderr.read()) == (128 + number, b"")
    assert contents(tmp_path) == {"out.jsonl": "earlier"}


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    with running(tmp_path, jobs=3) as process:
        process.kill()
        until(lambda: not living(process.pid))
        assert process.stderr.read() == b""
    assert contents(tmp_path)["out.jsonl"] == "earlier"


def test_a_worker_that_is_killed_is_reported(tmp_path):
    with running(tmp_path) as process:
        os.kill(max(set(living(process.pid)) - {process.pid}), signal.SIGKILL)
        _, errors = process.communicate(RECORDS * 10, 60)
        assert (process.returncode, errors.count(b"\n"), b"worker process was killed" in errors) == (
            1,
            1,
            True,
        )
    assert contents(tmp_path) == {"out.jsonl": "earlier"}


def test_nohup_outlives_a_hangup(tmp_path):
    with running(tmp_path, hangup=signal.SIG_IGN) as process:
        os.killpg(process.pid, signal.SIGHUP)
        assert (process.communicate(RECORDS, 60)[1], process.returncode) == (b"", 0)
    assert "2004-09-06" in contents(tmp_path)["out.jsonl"]


def shell(folder, arguments):
    (folder / "a.txt").write_text("ieri")
    done = subprocess.run(
        ["sh", "-c", f'"$@" {arguments}', "sh", *COMMAND], cwd=folder, capture_output=True, text=True
    )
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("errors", ["2>&-", "2>/dev/full"])
def test_a_warning_that_cannot_be_shown_is_dropped(tmp_path, errors):
    assert shell(tmp_path, f"a.txt {errors}") == (0, shell(tmp_path, "a.txt")[1], "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_is_written_with_every_stream_closed(tmp_path, jobs):
    assert shell(tmp_path, f"a.txt -j {jobs} -o a.xml <&- >&- 2>&-") == (0, "", "")
    assert (tmp_path / "a.xml").read_text() == shell(tmp_path, "a.txt")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("a.txt >&-", "standard output is closed"), ("a.txt >/dev/full", "No space left"), ("<&-", "stdin")],
)
def test_a_stream_that_is_needed_and_fails_gives_one_line(tmp_path, arguments, cause):
    status, _, errors = shell(tmp_path, f"--date 2004-09-07 {arguments}")
    assert (status, errors.count("\n"), cause in errors) == (1, 1, True)
