"""Workers, a real cluster and killed runs, with shards cut small so that a little text makes many."""

import json
import random
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spacy_tempboot.files import documents
from spacy_tempboot.runs import cluster as dask_cluster

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

BATCH_WORDS = 1500
TAG = ["tag", "corpus.jsonl", "--dct", "2024-03-15"]
BOOTSTRAP = ["bootstrap", "--start", "scratch", "--lang", "es", "--seeds", "seeds.txt"]
CORPUS = ["--corpus", "corpus.jsonl"]
KILLED_AFTER_TWO_STEPS = f"""
import os, signal
from spacy_tempboot.cli.app import main
from spacy_tempboot.files import documents
from spacy_tempboot.runs import cache, checkpoints
from pathlib import Path

cache.user_cache_path = lambda *names, **options: Path("cache")
documents.BATCH_WORDS = {BATCH_WORDS}
resume, first_process = checkpoints.Checkpoints.resume, os.getpid()

def resume_then_die(self, name, compute):
    record = resume(self, name, compute)
    if self.folder and len(list(self.folder.glob("*.msgpack"))) >= 2:
        os.kill(first_process, signal.SIGKILL)
    return record

checkpoints.Checkpoints.resume = resume_then_die
main()
"""


@pytest.fixture(autouse=True)
def inputs(tempboot, monkeypatch):
    monkeypatch.setattr(documents, "BATCH_WORDS", BATCH_WORDS)
    chance = random.Random(0)
    units = ["días", "meses", "semanas", "horas", "años"]
    frames = ["Volvió tras {} sin fiebre.", "Lo tomó durante {} y mejoró.", "Hace {} que tose."]

    def sentences():
        expression = f"{chance.randint(2, 30)} {chance.choice(units)}"
        dose = f"Le dieron {chance.randint(2, 90)} {chance.choice(['mg', 'ml', 'gotas'])} de jarabe."
        return f"{chance.choice(frames).format(expression)} {dose} Seen {chance.randint(2, 9)} days ago."

    records = ({"text": " ".join(sentences() for _ in range(5))} for _ in range(200))
    Path("corpus.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    Path("seeds.txt").write_text("3 días\n2 meses\n", encoding="utf-8")


def output_of(tempboot, command, *options):
    run = tempboot(*command, *options, "--output", "out")
    assert run.status == 0, run.err
    files = sorted(Path("out").rglob("*")) or [Path("out")]
    result = {path.as_posix(): path.read_bytes() for path in files if path.is_file()}
    Path("out").rename(f"out-{time.monotonic_ns()}")
    return result, run


@pytest.fixture
def cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    file = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    roles = [["scheduler", "--port", "0"], *[["worker", "--no-nanny", "--nthreads", "1"]] * 2]
    processes = [
        subprocess.Popen([sys.executable, "-m", "dask", *role, *local, "--scheduler-file", file], cwd="/")
        for role in roles
    ]
    try:
        with distributed.Client(scheduler_file=str(file), timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_all_three_ways_agree_though_a_worker_is_killed(tempboot, cluster, monkeypatch):
    address, workers = cluster
    learned, _ = output_of(tempboot, BOOTSTRAP + CORPUS)
    assert b"semanas" in b"".join(learned.values())
    tagged, _ = output_of(tempboot, TAG)
    assert output_of(tempboot, BOOTSTRAP + CORPUS, "--workers", 2)[0] == learned
    assert output_of(tempboot, TAG, "--workers", 2)[0] == tagged

    in_order = dask_cluster.in_order

    def kill_one_in_mid_pass(*args):
        for number, result in enumerate(in_order(*args)):
            if number == 2:
                workers[0].kill()
            yield result

    monkeypatch.setattr(dask_cluster, "in_order", kill_one_in_mid_pass)
    assert output_of(tempboot, BOOTSTRAP + CORPUS, "--scheduler", address)[0] == learned
    assert [worker.poll() for worker in workers] == [-signal.SIGKILL, None]
    assert output_of(tempboot, TAG, "--scheduler", address)[0] == tagged


@pytest.mark.parametrize("command", [TAG, BOOTSTRAP + CORPUS], ids=["tag", "bootstrap"])
def test_a_killed_run_resumes(tempboot, command):
    expected, fresh = output_of(tempboot, command)
    # The pipes stay open, and this call waits, for as long as any worker outlives the main process.
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_AFTER_TWO_STEPS, *command, "--workers", "2", "--output", "out"],
        capture_output=True,
        timeout=120,
    )
    assert killed.returncode == -signal.SIGKILL and not Path("out").exists()
    result, resumed = output_of(tempboot, command)
    assert result == expected
    assert "Resumed" in resumed.err and "Resumed" not in fresh.err
    assert not list(Path().glob(".out*")) and not list(Path("cache").rglob("run-*"))


def test_a_scheduler_that_is_not_there(tempboot, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(dask_cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        run = tempboot(*TAG, "--scheduler", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert run.status == 1 and "Cannot reach a Dask scheduler" in run.err
