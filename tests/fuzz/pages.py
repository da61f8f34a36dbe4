"""Targets for what the page sends: uploaded files, and the bodies of requests."""

import json

import msgspec

from tenfold import InputError
from tenfold.cli.web import bodies
from tenfold.cli.web.uploads import open_upload
from tenfold.toolkit.records.saved import record_json
from tests.fuzz.games import some_game
from tests.fuzz.mutation import mutated
from tests.solvers.backgammon.test_records import MAT, SGF
from tests.solvers.checkers.test_pdn import GAME_TEXT
from tests.solvers.chess.test_pgn import ANNOTATED


def uploads(random, note):
    session = some_game(random)
    own = [json.dumps(record_json(session.record)), " ".join(session.moves[:20])]
    own.append(str(random.choice(session.positions)))
    given = {"game": session.game.name, "settings": json.dumps(dict(session.record.settings))}
    given["text"] = random.choice([*own, *own, MAT, SGF, GAME_TEXT, ANNOTATED])
    part = random.choice(["text", "text", "text", "settings", "game"])
    given[part] = mutated(given[part], random)
    try:
        opened = open_upload(note(given)["text"].encode(errors="replace"), given)
    except InputError:
        return False
    json.dumps(opened, allow_nan=False)
    return True


def request_bodies(random, note):
    kind = random.choice([*bodies.Played.__subclasses__(), bodies.Setup, bodies.Summary])
    values = ["e4", "e4", 1, 0.5, True, None, ["e4"], [1], {"scores": [1, 0], "reason": ""}]
    fields = random.choices(msgspec.structs.fields(kind), k=2)
    text = json.dumps({field.encode_name: random.choice(values) for field in fields})
    try:
        bodies.read(note(mutated(text, random)).encode(errors="replace"), kind)
    except InputError:
        return False
    return True
