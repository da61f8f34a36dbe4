"""Backgammon beside GNU Backgammon, and the equity that we lose on the scoring sets.

python -m benchmarks backgammon
python -m benchmarks.versus_backgammon score --depth 1 [--cube] [--network FILE]
"""

import argparse
import contextlib
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from benchmarks.measure import TENFOLD, Comparison, data_file, find_program, run
from tenfold import backgammon
from tenfold.backgammon import engine
from tenfold.backgammon.gnubg import Connection

Row = dict[str, Any]

# By depth, one decision in how many is timed.
STRIDES = {0: 1, 1: 1, 2: 10}
# The set alone takes us less time than start-up varies by. It is far larger than the cache.
REPEATS = {0: 40, 1: 5, 2: 4}
# Each side's best run counts. Our first may also have to build the bearoff tables.
RUNS = 2
ROLLOUT_STRIDE, ROLLOUT_GAMES = 250, 36
ROLLOUT_WORK = "backgammon rollouts at depth 0"
# As ours: to the end or the bearoff tables, with the luck taken out.
GNUBG_ROLLOUT = (
    *(f"trials {ROLLOUT_GAMES}", "cubeful off", "varredn on", "chequerplay plies 0", "seed 1"),
    *("truncation enable off", "later enable off", "limit enable off", "jsd stop off"),
)


def scoring_set(name: str) -> list[Row]:
    lines = data_file(f"backgammon/{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def play_loss(record: Row, position_id: str) -> float:
    equities = {play["position_id"]: play["equity"] for play in record["plays"]}
    return record["plays"][0]["equity"] - (equities | record["other_plays"])[position_id]


def cube_loss(record: Row, doubles: bool, takes: bool) -> float:
    """Return the doubler's loss plus the taker's."""
    doubled = min(record["double_take"], record["double_pass"])
    doubler = max(record["no_double"], doubled) - (doubled if doubles else record["no_double"])
    return doubler + record["double_take" if takes else "double_pass"] - doubled


def our_speed(records: Sequence[Row], depth: int) -> tuple[float, float]:
    """Return decisions a CPU second, from reading the ID to writing JSON, and peak memory."""
    command = [*TENFOLD, "analyze", "backgammon", "--cubeless", "--depth", str(depth)]
    command += ["--threads", "1", "--batch", "-"]
    lines = [f"{record['xgid']}\n" for record in records]
    start_up, finished = (
        min((run(command, given) for _ in range(RUNS)), key=lambda each: each.cpu_seconds)
        for given in (lines[0], "".join(lines))
    )
    working = finished.cpu_seconds - start_up.cpu_seconds
    return (len(lines) - 1) / working, finished.megabytes


def their_speed(records: Sequence[Row], depth: int) -> tuple[float, float]:
    """Return gnubg's decisions a CPU second, and its peak memory, as Linux reports them."""
    positions = [backgammon.Position.parse(record["xgid"]) for record in records]
    with contextlib.closing(Connection(find_program("gnubg"), depth)) as gnubg:
        gnubg.open(cubeful=False, jacoby=False)
        process = Path("/proc", str(gnubg.process.pid))
        before = int((process / "schedstat").read_text().split()[0])
        for position in positions:
            gnubg.ask(position)
        nanoseconds = int((process / "schedstat").read_text().split()[0]) - before
        kilobytes = (process / "status").read_text().partition("VmHWM:")[2].split()[0]
    return 1e9 * len(positions) / nanoseconds, int(kilobytes) / 1024


def rollout_starts() -> list[backgammon.Position]:
    """Return some boards of the scoring set, before the roll."""
    fields = (row["xgid"].split(":") for row in scoring_set("checker_plays")[::ROLLOUT_STRIDE])
    texts = (":".join([*each[:4], "00", *each[5:]]) for each in fields)
    return [backgammon.Position.parse(text, cubeless=True) for text in texts]


def our_rollout_speed(starts: Sequence[backgammon.Position]) -> float:
    """Return games a CPU second. The network is new, so that its cache is empty."""
    network = engine.Network(engine.load_network().path)
    backgammon.analyze(starts[0], rollout=2, threads=1)  # for the imports
    started = time.process_time()
    for start in starts:
        backgammon.analyze(start, depth=0, rollout=ROLLOUT_GAMES, threads=1, network=network)
    return len(starts) * ROLLOUT_GAMES / (time.process_time() - started)


def their_rollout_speed(starts: Sequence[backgammon.Position]) -> float:
    command = [find_program("gnubg"), "--tty", "--quiet", "--no-rc"]
    settings = "set threads 1\n" + "".join(f"set rollout {each}\n" for each in GNUBG_ROLLOUT)
    rollouts = "".join(f"set xgid {start.xgid}\nrollout\n" for start in starts)
    start_up, finished = (run(command, settings + rest, {"LC_ALL": "C"}) for rest in ("", rollouts))
    if finished.output.count("Rollout done") != len(starts):
        raise RuntimeError("gnubg did not roll every position out")
    return len(starts) * ROLLOUT_GAMES / (finished.cpu_seconds - start_up.cpu_seconds)


def compare() -> Iterator[Comparison]:
    records = scoring_set("checker_plays")
    for depth, stride in STRIDES.items():
        theirs, their_memory = max(their_speed(records[::stride], depth) for _ in range(RUNS))
        ours, memory = our_speed(records[::stride] * REPEATS[depth], depth)
        work, peer = f"backgammon at depth {depth}, text to text", f"GNU Backgammon, {depth}-ply"
        yield Comparison(work, "decisions/s", ours, peer, theirs, memory, their_memory)
    starts = rollout_starts()
    runs = [(our_rollout_speed(starts), their_rollout_speed(starts)) for _ in range(RUNS)]
    ours, theirs = map(max, zip(*runs, strict=True))
    yield Comparison(ROLLOUT_WORK, "games/s", ours, "GNU Backgammon, 0-ply", theirs)


def loss_of(record: Row, depth: int, network: engine.Network) -> float:
    position = backgammon.Position.parse(record["xgid"], cubeless="plays" in record)
    analysis = backgammon.analyze(position, depth=depth, network=network)
    if analysis.cube is None:
        return play_loss(record, analysis.best.position_id)
    action = analysis.cube.action
    takes = analysis.cube.double_take < analysis.cube.double_pass
    return cube_loss(record, action.startswith("double"), takes)


def score(depth: int, cube: bool, network: engine.Network) -> None:
    records = scoring_set("cube_decisions" if cube else "checker_plays")
    started = time.process_time()
    losses = [loss_of(record, depth, network) for record in records]
    each = 1000 * (time.process_time() - started) / len(records)
    error = stdev(losses) / len(losses) ** 0.5
    print(f"depth {depth}: mean loss {fmean(losses):.5f} +- {error:.5f}, {each:.3f} ms a decision")
    kinds = [
        ("match" if record["match_length"] else "money") if cube else record["class"]
        for record in records
    ]
    for kind in sorted(set(kinds)):
        own = [loss for loss, other in zip(losses, kinds, strict=True) if other == kind]
        print(f"  {kind:<8} {fmean(own):.5f} over {len(own)}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.versus_backgammon")
    parser.add_argument("job", choices=["score"])
    parser.add_argument("--depth", type=int, default=0)
    parser.add_argument("--cube", action="store_true", help="score the cube decisions")
    parser.add_argument("--network", metavar="FILE", help="in place of the one that is shipped")
    arguments = parser.parse_args()
    score(arguments.depth, arguments.cube, engine.load_network(arguments.network))


if __name__ == "__main__":
    main()
