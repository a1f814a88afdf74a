"""What the players wrote down, against what the club has stored."""

from collections import Counter


def of_moves(sent, stored):
    by_id = {move.id: move for move in sent}
    kept = {move["id"]: move for move in stored if move["mover"] == "player"}
    times = Counter(move["id"] for move in stored if move["mover"] == "player")
    for move in sent:
        if move.made_version is not None and move.id not in kept:
            yield f"lost: {move.id} was acknowledged and is not stored"
        if move.made_version is None and move.refusal is None:
            yield f"unanswered: {move.id}"
    for id_, found in kept.items():
        move = by_id.get(id_)
        if times[id_] > 1:
            yield f"doubled: {id_} is stored {times[id_]} times"
        elif move is None:
            yield f"invented: nobody sent {id_}"
        elif move.refusal:
            yield f"misreported: {id_} is stored, but was refused as {move.refusal}"
        elif (move.table, move.name, move.action, move.made_version) != tuple(
            found[key] for key in ("table", "name", "action", "version")
        ):
            yield f"altered: {move} is stored as {found}"


def of_web_servers(sent, web_servers):
    """With several web processes, a run proves little unless they have shared a table."""
    used = {(move.table, move.web) for move in sent if move.web is not None}
    if web_servers > 1 and len(used) == len({table for table, _ in used}):
        yield "too easy: each table was played through one process"


def of_clocks(stored, time_bank_seconds):
    if by_clock := sum(move["mover"] == "clock" for move in stored["moves"]):
        yield f"timed out: the clock made {by_clock} moves"
    if charged := sum(time_bank_seconds * 1000 - left for left in stored["time_banks_ms"]):
        yield f"charged: time banks lost {charged} ms"


def of_chips(stored, wallets_before, buy_in):
    if stored["status"] != "finished":
        yield f"unfinished: the tournament is {stored['status']}"
    if sum(stored["prizes"].values()) != buy_in * len(wallets_before):
        yield f"unpaid: the prizes are {stored['prizes']}"
    for name, before in wallets_before.items():
        if (now := stored["wallets"][name]) != before - buy_in + stored["prizes"][name]:
            yield f"wrong wallet: {name} had {before}, won {stored['prizes'][name]} and has {now}"
