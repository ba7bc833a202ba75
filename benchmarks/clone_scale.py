"""Time and peak memory of `sapflow clones` on thousands of copies of one function, from an empty cache.

Usage: clone_scale.py
"""

import json
import os
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

SAPFLOW = Path(sysconfig.get_path("scripts")) / "sapflow"
_FUNCTION = """def total_{number}(orders, rates):
    {name} = 0
    for order in orders:
        if order.is_cancelled or not order.lines:
            continue
        rate = rates.get(order.currency, {default})
        for line in order.lines:
            {name} += round(line.price * line.count * rate, 2)
        log.debug("added %s", order.number)
    return max({name}, 0)
"""
_COPIES = {
    "Renamed": lambda number: _FUNCTION.format(number="all", name=f"sum_{number}", default=1),
    "Each with its own name and constant": lambda number: _FUNCTION.format(number=number, name="sum", default=number),
}


def measure(folder: Path) -> str:
    started, report = time.perf_counter(), folder / "report.json"
    command = [SAPFLOW, "clones", folder / "code", "--json", "--output", report]
    environment = {**os.environ, "SAPFLOW_CACHE_DIR": str(folder / "cache")}
    _, _, usage = os.wait4(subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL).pid, 0)
    sizes = [len(group["members"]) for group in json.loads(report.read_bytes())["groups"]]
    return f"{time.perf_counter() - started:.1f} s, {usage.ru_maxrss / 1024:.0f} MB, groups of {sizes}"


def main() -> None:
    for title, copy in _COPIES.items():
        for count in (1_250, 2_500, 5_000):
            with tempfile.TemporaryDirectory() as scratch:
                (code := Path(scratch, "code")).mkdir()
                for number in range(count):
                    (code / f"module_{number}.py").write_text(copy(number))
                print(f"{title}, {count:,}: {measure(Path(scratch))}", flush=True)


if __name__ == "__main__":
    main()
