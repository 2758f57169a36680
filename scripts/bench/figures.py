"""Reading a process's CPU time and memory, printing figures, and running a benchmark's parts."""

import argparse
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

Part = Callable[[Path], None]  # takes a scratch folder, and prints its figures
LABEL_WIDTH = 54


def cpu_seconds(pid: int, named: str = "") -> float:
    """The CPU time of a process, counting only the threads whose name starts with `named`."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    chosen = (task for task in tasks if (task / "comm").read_text().startswith(named))
    return sum(int((task / "schedstat").read_text().split()[0]) for task in chosen) / 1e9


def resident_megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


def print_figure(label: str, value: float, unit: str) -> None:
    print(f"{label:<{LABEL_WIDTH}}{value:>9.2f} {unit}", flush=True)


def print_ratio(label: str, value: float, base: float, unit: str) -> None:
    print_figure(label, value, f"/ {base:.2f} {unit} = {value / base:.2f}")


def run_parts(parts: Mapping[str, Part], description: str | None) -> None:
    """Run every part, or only the one that the command line names."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", choices=list(parts), help="run only this part")
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch:
        for part in [parts[only]] if only else parts.values():
            before = _cpu_ticks()
            part(Path(scratch))
            spent = [now - then for now, then in zip(_cpu_ticks(), before, strict=True)]
            # Time that a hypervisor gives to other virtual machines makes every delay look longer.
            print(f"  (CPU steal time: {spent[-1] / sum(spent):.1%})", flush=True)


def _cpu_ticks() -> list[int]:
    """The machine's user, nice, system, idle, iowait, irq, softirq and steal times."""
    return [int(count) for count in Path("/proc/stat").read_text().split()[1:9]]
