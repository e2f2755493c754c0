"""`--cluster`, against a real Dask scheduler and two worker processes on loopback."""

import json
import socket
import subprocess
import sys
import time
from dataclasses import replace

import distributed
import pytest
from command_line import COMMAND
from planted_games import PLANTED

import tabletop
from tabletop import folders
from tabletop.simulation import cluster
from tabletop.simulation.batch import Batch
from tabletop.simulation.job import Job

pytestmark = pytest.mark.slow


@pytest.fixture
def scheduler():
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=50
    ) as local:
        yield local


@pytest.fixture
def workers(scheduler, tmp_path):
    command = [sys.executable, "-m", "distributed.cli.dask_worker", scheduler.scheduler_address]
    flags = ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", "1"]
    flags += ["--dashboard-address", "127.0.0.1:0", "--local-directory", str(tmp_path)]
    started = [subprocess.Popen([*command, *flags], stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        with distributed.Client(scheduler) as client:
            client.wait_for_workers(2, timeout=120)
        yield started
    finally:
        for worker in started:
            worker.kill()
            worker.wait()


def test_a_killed_worker_changes_nothing(scheduler, workers, tmp_path):
    path = tmp_path / "private.rules"
    path.write_text((folders.SHIPPED / "black_maria.rules").read_text(encoding="utf-8"), "utf-8")
    game = tabletop.load(path, {"hands": 1})
    path.unlink()  # the workers must be sent the rules
    batch = Batch(game, Job.of(game, 5, 7, None, False, "wasm"), 200_000)
    killed_at = []

    def kill_one(chunk):
        if batch.tally.games > 10 and not killed_at:
            killed_at.append(batch.tally.games)
            workers[0].kill()

    batch.play(cluster=scheduler.scheduler_address, on_chunk=kill_one)
    assert killed_at[0] < 100_000
    here = tabletop.simulate(game, 200_000, players=5, seed=7)
    assert replace(batch.results(), seconds=0) == replace(here, seconds=0)

    table = {"seed": 1, "seats": "ducker,random,random,random", "rotate": True}
    afar = tabletop.simulate(game, 8, cluster=scheduler.scheduler_address, **table)
    assert afar.bots == tabletop.simulate(game, 8, **table).bots


@pytest.mark.parametrize("has_a_worker", [True, False])
def test_a_scheduler_that_dies_gets_one_line(tmp_path, has_a_worker):
    started, card = [], tmp_path / "scheduler.json"

    def start(program, *words):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *words, "--no-dashboard"]
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
        started.append(subprocess.Popen([*command, *local], stderr=subprocess.DEVNULL))

    def until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.1)

    def is_under_way(dask_scheduler):
        is_joined = sum(name.startswith("Client") for name in dask_scheduler.clients) > 1
        return dask_scheduler.n_tasks > 5 if has_a_worker else is_joined

    try:
        start("dask_scheduler", "--port", "0", "--scheduler-file", card)
        until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        if has_a_worker:
            start("dask_worker", address, "--no-nanny", "--local-directory", tmp_path)
        words = ["simulate", "pig", "--games", str(10**12), "--cluster", address]
        started.append(subprocess.Popen([*COMMAND, *words], stderr=subprocess.PIPE, text=True))
        with distributed.Client(address) as client:
            until(lambda: client.run_on_scheduler(is_under_way))
        started[0].kill()
        said = started[-1].communicate(timeout=120)[1]
    finally:
        for process in started:
            process.kill()
            process.wait()
    advice = "start it again, and repeat the run"
    assert said == f"error: the Dask scheduler at {address} stopped answering; {advice}\n"
    assert started[-1].returncode == 1


def test_a_cluster_with_no_workers_is_reported(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKERS_SECONDS", 0)
    with pytest.raises(tabletop.TabletopError, match="had no workers"):
        tabletop.simulate("old_maid", 1, cluster=scheduler.scheduler_address)


@pytest.mark.parametrize("address", ["", "bad://127.0.0.1:1", "127.0.0.1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(tabletop.TabletopError, match="not a scheduler's address"):
        tabletop.simulate("old_maid", 1, cluster=address)


def test_an_address_with_no_scheduler_is_reported(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        with pytest.raises(tabletop.TabletopError, match="no Dask scheduler"):
            tabletop.simulate("old_maid", 1, cluster=f"127.0.0.1:{ours.getsockname()[1]}")


def test_a_study_of_balance_is_the_same_on_a_cluster(scheduler, workers, tmp_path, cli):
    words = ["balance", PLANTED["draft"](tmp_path), "--seed", 1, "--effort", 0.02, "--json"]
    afar = cli(*words, "--cluster", scheduler.scheduler_address)
    assert json.loads(afar.out) == json.loads(cli(*words).out)
    assert scheduler.scheduler.n_tasks > 10
    assert "not a scheduler's address" in cli(*words, "--cluster", "nowhere").err
