"""Expert bots choose their move during the pause before it, outside the sweep and any lock.

The choice waits in the cache until the table's deadline, so a forced card comes no sooner than a
hard one. If the cache loses it, it is computed again.

One process thinks for one table at a time, so each Celery worker process adds capacity. Under
`serve`, the task hands the search to the process pool.
"""

from datetime import timedelta
from itertools import islice
from random import Random

from django.core.cache import cache
from django.utils import timezone

from core import metrics, optional_cache, pool
from games import chance
from games.bots.expert import expert
from games.bots.simple import greedy
from games.engine.live import LiveTable
from games.models import Table
from games.rules.cards import Action

HEAD_START = timedelta(seconds=1.5)
"""How long before its deadline an expert may start thinking about a move."""
THINKING_TIMEOUT = timedelta(seconds=3)
"""This long after the deadline, the greedy bot moves instead, so that a busy club plays on."""
MAX_MOVES_PER_TASK = 50
"""A task stops after this many moves, which frees the worker for other tasks."""
CLAIM_TIMEOUT = 2
CACHE_TIMEOUT = 60


def unclaimed_moves() -> dict[str, int]:
    """Map each unclaimed expert move's cache key to its table's id, the most urgent first."""
    soon = Table.objects.filter(
        due_at__lte=timezone.now() + HEAD_START,
        awaits_expert=True,
        paused_at=None,
        deserted_at=None,
    )
    tables = {_key(each): each.pk for each in soon.only("code", "turn_version").order_by("due_at")}
    taken = cache.get_many(tables) if tables else {}
    return {key: pk for key, pk in tables.items() if key not in taken}


def think_ahead() -> None:
    """Claim and compute the moves that are due soon. Several processes may do this at once."""
    for key, table_id in islice(unclaimed_moves().items(), MAX_MOVES_PER_TASK):
        if cache.add(key, "", CLAIM_TIMEOUT):
            _think(key, LiveTable.read(table_id))


def choice(live: LiveTable) -> Action | None:
    """Return the move of the expert whose turn it is, or None if the table should wait for it."""
    sight, chosen = live.sight_to_move, optional_cache.attempt(lambda: cache.get(_key(live.table)))
    if action := next((action for action in sight.legal if str(action) == chosen), None):
        return action
    assert live.table.due_at is not None
    if live.now < live.table.due_at + THINKING_TIMEOUT:
        return None
    metrics.EXPERT_FALLBACK_MOVES.inc()
    return greedy(sight, chance.source())


def _think(key: str, live: LiveTable) -> None:
    if live.to_move and _key(live.table) == key:
        rng = Random(chance.source().getrandbits(128))
        cache.set(key, str(pool.compute(expert, live.sight_to_move, rng)), CACHE_TIMEOUT)


def _key(table: Table) -> str:
    return f"expert:{table.code}:{table.turn_version}"
