"""How time and memory grow with the job: `python scaling.py PATH_TO_DEFILADE [JOB...]`, on Unix.

Each job is done at a usual size and at ten times that. Times are processor seconds, which other work on the
machine disturbs least.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

PROGRAM = str(Path(sys.argv[1]).resolve())
UTM = "--crs EPSG:32632"


def start(line: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen([PROGRAM, *line.split()], stdout=subprocess.DEVNULL)


def cost(line: str) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    process = start(line)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"`defilade {line}` failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def write(name: str, lines: Callable[[int], str], count: int, head: str = "", tail: str = "") -> str:
    with open(name, "w") as file:
        file.write(head)
        file.writelines(map(lines, range(count)))
        file.write(tail)
    return name


def generate(times: int) -> str:
    return f"terrain generate --size {10 * math.sqrt(times):.1f} -o {times}.terrain --force"


def draw(times: int) -> str:
    cost(generate(times))
    return f"terrain map {times}.terrain -o map.png"


def analyze(times: int) -> str:
    cost(generate(times))
    return f"analyze {times}.terrain -o analysis"


def grid(times: int) -> str:
    side = round(1000 * math.sqrt(times))
    head = f"ncols {side}\nnrows {side}\nxllcorner 500000\nyllcorner 5500000\ncellsize 10\n"
    row = " ".join(f"{300 + 40 * math.sin(col / 90):.2f}" for col in range(side)) + "\n"
    return f"terrain build --dem {write('grid.asc', lambda _: row, side, head)} {UTM} -o built.terrain"


def points(times: int) -> str:
    side_m = 3000 * math.sqrt(times)

    def point(number: int) -> str:
        east, north = (number * step % 1 * side_m for step in (0.7548776662, 0.5698402910))
        return f"{500000 + east:.2f} {5500000 + north:.2f} {300 + 40 * math.sin(east / 900):.2f}\n"

    return f"terrain build --dem {write('points.xyz', point, 100_000 * times)} {UTM} -o built.terrain"


def forces(times: int) -> str:
    def platoon(number: int) -> str:
        side, at = ("blue", "red")[number % 2], [500 + number % 50 * 600, 500 + number // 50 * 600]
        return f"{{ side = '{side}', name = 'P{number}', type = 'platoon', at = {at} }},\n"

    head = "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 5500000\ncellsize 16000\n"
    cost(
        f"terrain build --dem {write('flat.asc', lambda _: '9 9 ', 2, head)} {UTM} --cell 50 -o flat.terrain"
    )
    head = "terrain = 'flat.terrain'\nsides = [{ name = 'blue' }, { name = 'red' }]\nunits = [\n"
    return f"scenario check {write('forces.toml', platoon, 200 * times, head, ']')}"


def msdl(times: int) -> str:
    forces(times)
    cost("scenario export forces.toml -o forces.xml")
    return "scenario import forces.xml --terrain flat.terrain -o imported.toml"


def battle(times: int) -> str:
    return f"run combined-arms --minutes {120 * times} -o battle"


def export(times: int) -> str:
    cost(battle(times))
    return "export battle --tracks tracks.csv --events events.csv"


def experiment(times: int) -> str:
    return f"experiment platoon-attack --runs {20 * times} -o experiment"


JOBS = [generate, draw, analyze, grid, points, forces, msdl, battle, export, experiment]


def day() -> None:
    """Prints the memory that a battle of 24 hours holds as it makes each third hour's save, and fails if it grows."""
    process, hour = start("run combined-arms --minutes 1440 -o day"), 0
    held_mb = []
    while process.poll() is None:
        if Path(f"day/checkpoints/{max(hour * 3600, 900):06}.save").exists():
            held = subprocess.run(
                ["ps", "-o", "rss=", "-p", str(process.pid)], capture_output=True, check=True
            )
            held_mb.append(int(held.stdout) / 1e3)
            print(f"hour {hour}: {held_mb[-1]:.0f} MB")
            hour += 3
        time.sleep(0.02)
    if process.returncode or hour < 24 or held_mb[-1] > 1.25 * held_mb[1]:
        sys.exit("the battle failed, ended early or grew by over a quarter after its third hour")


def main() -> None:
    named = sys.argv[2:]
    with tempfile.TemporaryDirectory() as scratch:
        for job in (job for job in JOBS if not named or job.__name__ in named):
            costs = []
            for times in (1, 10):
                os.chdir(tempfile.mkdtemp(dir=scratch))
                costs.append(cost(job(times)))
            (usual_s, usual_mb), (large_s, large_mb) = costs
            print(
                f"{job.__name__}: {usual_s:.2f} to {large_s:.2f} s ({large_s / usual_s:.1f} times), "
                f"{usual_mb:.0f} to {large_mb:.0f} MB ({large_mb / usual_mb:.1f} times)",
                flush=True,
            )
        if not named or "day" in named:
            os.chdir(scratch)
            day()


if __name__ == "__main__":
    main()
