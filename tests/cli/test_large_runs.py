"""Workers, a real cluster and killed runs, with shards cut small so that a little text makes many."""

import asyncio
import json
import multiprocessing
import os
import random
import signal
import socket
import sys
import time
from pathlib import Path

import pytest

from spacy_tempboot.files import documents
from spacy_tempboot.runs import cluster as dask_cluster
from spacy_tempboot.runs.checkpoints import Checkpoints

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="forks, so that no process imports spaCy again"
)

TAG = ["tag", "corpus.jsonl", "--dct", "2024-03-15"]
BOOTSTRAP = ["bootstrap", "--lang", "xx", "--seeds", "seeds.txt", "--corpus", "corpus.jsonl"]
LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}


@pytest.fixture(autouse=True)
def inputs(tempboot, monkeypatch):
    monkeypatch.setattr(documents, "BATCH_WORDS", 600)
    chance = random.Random(0)
    units = ["días", "meses", "semanas", "horas", "años"]
    frames = ["Volvió tras {} sin fiebre.", "Lo tomó durante {} y mejoró.", "Hace {} que tose."]

    def sentences():
        expression = f"{chance.randint(2, 30)} {chance.choice(units)}"
        dose = f"Le dieron {chance.randint(2, 90)} {chance.choice(['mg', 'ml', 'gotas'])} de jarabe."
        return f"{chance.choice(frames).format(expression)} {dose} Seen {chance.randint(2, 9)} days ago."

    records = ({"text": " ".join(sentences() for _ in range(3))} for _ in range(100))
    Path("corpus.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    Path("seeds.txt").write_text("3 días\n2 meses\n", encoding="utf-8")


def output_of(tempboot, command, *options):
    run = tempboot(*command, *options, "--output", "out")
    assert run.status == 0, run.err
    files = sorted(Path("out").rglob("*")) or [Path("out")]
    result = {path.as_posix(): path.read_bytes() for path in files if path.is_file()}
    Path("out").rename(f"out-{time.monotonic_ns()}")
    return result, run


def forked(function):
    process = multiprocessing.get_context("fork").Process(target=function)
    process.start()
    return process


@pytest.fixture
def cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"scheduler_file": str(tmp_path / "scheduler.json"), "dashboard": False, **LOOPBACK}

    async def serve(kind, **more):
        async with kind(**settings, **more) as server:
            await server.finished()

    scheduler = forked(lambda: asyncio.run(serve(distributed.Scheduler, port=0)))
    workers = [forked(lambda: asyncio.run(serve(distributed.Worker, nthreads=1))) for _ in range(2)]
    try:
        with distributed.Client(scheduler_file=settings["scheduler_file"], set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, workers
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.join()


def test_all_three_ways_agree_until_the_last_worker_is_killed(tempboot, cluster, monkeypatch):
    address, workers = cluster
    learned, _ = output_of(tempboot, BOOTSTRAP)
    assert b"semanas" in b"".join(learned.values())
    tagged, _ = output_of(tempboot, TAG)
    assert output_of(tempboot, BOOTSTRAP, "--workers", 2)[0] == learned
    assert output_of(tempboot, TAG, "--workers", 2)[0] == tagged

    in_order, victim = dask_cluster.in_order, workers[0]

    def kill_in_mid_pass(*args):
        for number, result in enumerate(in_order(*args)):
            if number == 2:
                victim.kill()
            yield result

    monkeypatch.setattr(dask_cluster, "in_order", kill_in_mid_pass)
    assert output_of(tempboot, BOOTSTRAP, "--scheduler", address)[0] == learned
    assert [worker.exitcode for worker in workers] == [-signal.SIGKILL, None]
    assert output_of(tempboot, TAG, "--scheduler", address)[0] == tagged

    victim = workers[1]
    monkeypatch.setattr(dask_cluster, "_NEXT_WORKER_SECONDS", 0.2)
    run = tempboot(*TAG, "--scheduler", address, "--output", "out")
    assert run.status == 1 and "no workers left" in run.err and not Path("out").exists()


@pytest.mark.parametrize("command", [TAG, BOOTSTRAP], ids=["tag", "bootstrap"])
def test_a_killed_run_resumes(tempboot, command):
    expected, fresh = output_of(tempboot, command)

    def run_until_two_steps_are_saved():
        resume, first_process = Checkpoints.resume, os.getpid()

        def resume_then_die(self, name, compute):
            record = resume(self, name, compute)
            if self.folder and len(list(self.folder.glob("*.msgpack"))) >= 2:
                os.kill(first_process, signal.SIGKILL)
            return record

        Checkpoints.resume = resume_then_die
        tempboot(*command, "--workers", "2", "--output", "out")

    ended, held_open = multiprocessing.Pipe(duplex=False)
    killed = forked(run_until_two_steps_are_saved)
    held_open.close()
    # The pipe stays open for as long as any worker outlives the main process.
    assert ended.poll(120)
    killed.join()
    assert killed.exitcode == -signal.SIGKILL and not Path("out").exists()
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
