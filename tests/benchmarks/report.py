import subprocess
import time

missed = []


def report(what, value, unit, target=None):
    verdict = ""
    if target is not None:
        verdict = f"target {target:g}: {'met' if value <= target else 'MISSED'}"
        missed.extend([what] * (value > target))
    print(f"{what:<58}{value:>9.2f} {unit:<4}{verdict}", flush=True)


def milliseconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return 1000 * (clock() - start)


def megabytes(server):
    """The server's resident memory now."""
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.process.pid)])) / 1000
