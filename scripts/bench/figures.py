"""Taking measurements, and printing each beside its target."""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path


def cpu_seconds(pid: int, named: str = "") -> float:
    """Of the process's threads, or those whose name begins so, to the nanosecond."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    chosen = (task for task in tasks if (task / "comm").read_text().startswith(named))
    return sum(int((task / "schedstat").read_text().split()[0]) for task in chosen) / 1e9


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


def report(what: str, ours: float, base: float, unit: str, limit: float | None) -> bool:
    """Returns whether the ratio is within the limit."""
    met = limit is None or ours / base <= limit
    verdict = "" if limit is None else f"  (at most {limit:.2f}: {'met' if met else 'MISSED'})"
    print(f"{what:<50}{ours:>9.2f} / {base:.2f} {unit} = {ours / base:.2f}{verdict}", flush=True)
    return met


def measure(parts: Mapping[str, Callable[[Path], Iterator[bool]]], about: str | None) -> int:
    """Run the parts that the command line asks for, with a scratch folder.

    Returns the exit status: 1 if a target is missed.
    """
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--only", choices=list(parts), help="run one part")
    only = parser.parse_args().only
    met: list[bool] = []
    with tempfile.TemporaryDirectory() as scratch:
        for part in [parts[only]] if only else parts.values():
            before = _machine_ticks()
            met += part(Path(scratch))
            spent = [now - then for now, then in zip(_machine_ticks(), before, strict=True)]
            # A virtual machine that is kept waiting by its host makes every delay look longer.
            stolen = spent[-1] / sum(spent)
            print(f"  (the machine's host took {stolen:.1%} of the time)", flush=True)
    return 0 if all(met) else 1


def _machine_ticks() -> list[int]:
    """User, nice, system, idle, iowait, irq, softirq and steal."""
    return [int(count) for count in Path("/proc/stat").read_text().split()[1:9]]
