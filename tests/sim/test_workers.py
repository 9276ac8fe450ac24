import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from onmark import Fight, Refused
from onmark.fight.engine import Engine
from onmark.fight.play.context import Permissions
from onmark.sim import batches

from helpers.skirmishes import ONMARK, SKIRMISHES, each_game, onmark
from helpers.support import played

SKIRMISH = SKIRMISHES["palladium"]
LINE = 'sim 40 vs "Thug x2"'


@pytest.fixture
def engine():
    engine = Engine(seed=1)
    for line in SKIRMISH.splitlines():
        engine.do(line)
    return engine


def workers(pid=None):
    """The worker processes that a process has started."""
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            found += [child] * ("onmark.sim.worker" in child.cmdline())
    return found


def through(executor, script=SKIRMISH):
    fight = Fight(seed=1, executor=executor)
    for line in script.splitlines():
        fight.do(line)
    return fight.do(LINE).result


@each_game
def test_the_result_is_the_same_for_any_jobs_or_executor(system):
    fight = played(SKIRMISHES[system])
    alone = fight.do(f"{LINE} jobs=1")
    shared = fight.do(f"{LINE} jobs=2")
    assert (json.dumps(shared.result), shared.text) == (json.dumps(alone.result), alone.text)
    with ThreadPoolExecutor(3) as executor:
        assert through(executor, SKIRMISHES[system]) == alone.result


def test_a_dask_cluster_gives_the_same_result(tmp_path):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster, Client(cluster) as client:
        assert through(client.get_executor()) == played(SKIRMISH).do(LINE).result
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 1


@pytest.mark.parametrize(("jobs", "started"), [(1, 0), (2, 1), (5, 5)])
def test_progress_counts_up_to_every_fight(engine, jobs, started):
    seen = []
    engine.do(
        f"{LINE} jobs={jobs}", Permissions(progress=lambda done, total: seen.append((done, total, len(workers()))))
    )
    assert seen == sorted(seen) and seen[-1] == (80, 80, started)
    assert workers() == []


@pytest.mark.parametrize(("fights", "expected"), [(5, 0), (1_000_000, 2)])
def test_every_core_is_used_if_there_are_fights_enough(engine, monkeypatch, fights, expected):
    monkeypatch.setattr(batches, "cores", lambda: 3)  # this process, and two more
    calls = []

    def stop(done, total):
        calls.append(len(workers()))
        if done == total or calls[-1] or len(calls) > 20:
            raise Refused("stopped")

    with pytest.raises(Refused, match="stopped"):
        engine.do(f"sim {fights}", Permissions(progress=stop))
    assert max(calls) == expected and workers() == []


def test_a_worker_that_dies_gives_a_message(engine):
    def kill_one(done, total):
        for worker in workers()[:1]:
            worker.kill()

    with pytest.raises(Refused, match="a worker of the simulation failed"):
        engine.do("sim 1000000 jobs=2", Permissions(progress=kill_one))
    assert workers() == []


def test_workers_can_be_started_from_threads_at_once(engine):
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(engine.do, [f"{LINE} jobs=2"] * 2)
    assert one.result == other.result == engine.do(f"{LINE} jobs=1").result


@pytest.mark.parametrize("source", ["mine.py", "-"])
def test_an_unguarded_script_runs_once(source, tmp_path):
    program = f"""import onmark
print("ran")
fight = onmark.Fight(seed=1)
for line in {SKIRMISH!r}.splitlines():
    fight.do(line)
print(fight.do("sim 40 jobs=2").result["attacks"])
"""
    (tmp_path / "mine.py").write_text(program)
    done = subprocess.run([sys.executable, source], input=program, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["ran", str(played(SKIRMISH).do("sim 40").result["attacks"])], "")


@pytest.mark.parametrize("how", ["Ctrl-C", "killed"])
def test_no_worker_outlives_the_command(how, tmp_path):
    (script := tmp_path / "dock.fight").write_text(SKIRMISH)
    command = [*ONMARK, "sim", str(script), "-n", "1000000", "--jobs", "3"]
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 - a background job would ignore it
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=heed) as child:
        while len(pool := workers(child.pid)) < 2 and child.poll() is None:
            time.sleep(0.02)
        time.sleep(0.2)
        os.killpg(child.pid, signal.SIGINT if how == "Ctrl-C" else signal.SIGKILL)
        said = child.communicate(timeout=60)[1]
    assert (child.returncode, said) == ((130, "The simulation was stopped.\n") if how == "Ctrl-C" else (-9, ""))
    deadline = time.monotonic() + 60
    while any(map(alive, pool)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(alive, pool))


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_the_command_prints_the_result_of_the_line():
    tactic = played(SKIRMISH).do("sim 1").result["tactics"]["foes"]
    expected = played(SKIRMISH, seed=7).do(f"sim 20 rounds=9 tactics=foes:{tactic} vs 'note \"a; b\"; Thug x2'")
    words = ["sim", "-", "-n", 20, "--seed", 7, "--rounds", 9, "--tactics", f"foes:{tactic}"]
    words += ["--vs", 'note "a; b"; Thug x2']
    (line,) = onmark(*words, "--json", input=SKIRMISH).stdout.splitlines()
    assert json.loads(line) == expected.result
    assert onmark(*words, "--csv", input=SKIRMISH).stdout == expected.view.csv()


def test_the_command_names_the_line_of_a_bad_script():
    done = onmark("sim", "-", input="system palladium\nadd Ash hp=lots")
    assert (done.returncode, done.stdout) == (1, "") and "line 2" in done.stderr
