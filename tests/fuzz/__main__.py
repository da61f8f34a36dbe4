import argparse
import faulthandler
import itertools
import sys
import time
import traceback
from collections import Counter
from random import Random

from tests.fuzz import chess_training, pages, records, rollouts, samples, stored, text, tiles
from tests.fuzz.uci import uci

# Each damages a valid input and uses what is accepted. Only a TenfoldError may come out.
TARGETS = [
    *(text.positions, text.positions, text.positions, text.moves, text.moves, text.editors),
    *(text.options, text.saved_games, text.game_files, text.game_files, uci),
    *(records.binary_matches, records.any_text),
    *(rollouts.rollout_files, rollouts.batch_lines, samples.backgammon_samples),
    *(tiles.real_tables, stored.margins),
    *(stored.networks, stored.table_headers, stored.endgame_tables, stored.benchmarks),
    stored.compact_tables,
    *(chess_training.chess_shapes, chess_training.chess_samples, chess_training.checkpoints),
    *(pages.uploads, pages.request_bodies),
]
HANG_SECONDS = 300


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--first", type=int, default=0, help="a case's number is its seed")
    parser.add_argument("--only", help="the name of one target")
    parser.add_argument("--verbose", action="store_true", help="print each input before its use")
    arguments = parser.parse_args()
    tried, accepted, faults, last = Counter(), Counter(), set(), [None]
    slowest = {}

    def note(given):
        last[0] = given
        if arguments.verbose:
            print(case, ascii(given)[:2000], flush=True)
        return given

    ends = time.monotonic() + arguments.seconds
    for case in itertools.count(arguments.first):
        if time.monotonic() > ends:
            break
        target = TARGETS[case % len(TARGETS)]
        if arguments.only not in (None, target.__name__):
            continue
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        tried[target.__name__] += 1
        started = time.process_time()
        try:
            accepted[target.__name__] += target(Random(case), note)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (fault := (place.filename, place.lineno, type(error))) not in faults:
                faults.add(fault)
                print(f"case {case}, {target.__name__}: {ascii(last[0])[:1000]}", flush=True)
                traceback.print_exc(-4, file=sys.stdout)
        slowest[target.__name__] = max(
            slowest.get(target.__name__, ()), (time.process_time() - started, case)
        )
    for name, count in tried.items():
        seconds, number = slowest[name]
        print(
            f"{name}: {count} inputs, {accepted[name]} accepted; case {number} took {seconds:.1f} s"
        )
    print(f"cases {arguments.first} to {case - 1}: {len(faults)} kinds of fault")
    return bool(faults)


sys.exit(main())
