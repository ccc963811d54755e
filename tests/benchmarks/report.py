import subprocess
import time

missed = []


def report(what, value, unit, target=None):
    verdict = ""
    if target is not None:
        verdict = f"target {target:g}: {'met' if value <= target else 'MISSED'}"
        if value > target:
            missed.append(what)
    print(f"{what:<58}{value:>9.2f} {unit:<4}{verdict}", flush=True)


def milliseconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return 1000 * (clock() - start)


def megabytes(server):
    """The resident memory now of the server and the processes that it has started."""
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    processes = [list(map(int, line.split())) for line in listed.splitlines()]
    return sum(size for *ids, size in processes if server.process.pid in ids) / 1000
