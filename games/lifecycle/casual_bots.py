"""Bots at a casual table.

The member who adds a bot is its backer: they pay its buy-in and get its stack back, so nobody can
win new chips from weak bots. A bot neither tops up nor pays into a carried bank.
"""

from games.engine.live import LiveTable
from games.lifecycle import closing
from games.models import Table


def follow_backers(live: LiveTable) -> None:
    """Make each bot sit out or leave when its backer does, and leave when its stack is spent.

    The caller has locked the table's wallets.
    """
    people = {seat.player_id: seat for seat in live.people}
    for bot in live.seated:
        if bot.backer_id is None:
            continue
        backer, is_free = people.get(bot.backer_id), not live.is_in_play(bot)
        bot.is_leaving |= backer is None or (is_free and live.is_out_of_chips(bot))
        bot.sat_out_at = backer.sat_out_at if backer else None
        if bot.is_leaving and is_free:
            closing.release(live, [bot])


def levels_kept(table: Table, backer_id: int) -> list[str]:
    """Return the levels of a member's bots at a closed table, except those removed or replaced."""
    seats = list(table.seats.select_related("player").order_by("pk"))
    own_end = max(seat.left_at for seat in seats if seat.player_id == backer_id and seat.left_at)
    last_in_chair = {seat.chair: seat for seat in seats}
    return [
        seat.player.bot_level
        for _, seat in sorted(last_in_chair.items())
        if seat.backer_id == backer_id
        and ((seat.left_at or own_end) >= own_end or (seat.final_stack or 0) < table.ante)
    ]
