"""This process's Prometheus metrics. `gorbclub.ops.monitoring` serves them."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

MOVES = Counter("gorbclub_moves", "Moves committed, by who made them", ["by"], registry=REGISTRY)
MOVE_SECONDS = Histogram(
    "gorbclub_move_seconds",
    "From reading a player's move to having its answer, the commit included",
    buckets=_SECONDS,
    registry=REGISTRY,
)
SOCKETS = Gauge("gorbclub_open_sockets", "Sockets open now", registry=REGISTRY)
LATENESS_SECONDS = Histogram(
    "gorbclub_sweep_lateness_seconds",
    "How long after a table's deadline the sweep met it",
    buckets=_SECONDS,
    registry=REGISTRY,
)
EXPERT_FALLBACK_MOVES = Counter(
    "gorbclub_expert_fallback_moves",
    "Moves that an expert had no time to think about",
    registry=REGISTRY,
)
REQUEST_SECONDS = Histogram(
    "gorbclub_request_seconds",
    "From a request to the start of its response",
    ["status_class"],
    buckets=_SECONDS,
    registry=REGISTRY,
)
REFUSED_SIGN_INS = Counter("gorbclub_refused_sign_ins", "Sign-ins refused", registry=REGISTRY)
LOG_MESSAGES = Counter(
    "gorbclub_log_messages", "Warnings and errors logged", ["level"], registry=REGISTRY
)

# A series that first appears at 1 shows no increase, so no alert would see the first error.
for _level in ("warning", "error", "critical"):
    LOG_MESSAGES.labels(_level)
MOVES_BY = {mover: MOVES.labels(mover) for mover in ("player", "bot", "clock")}
REQUEST_SECONDS.labels("5xx")
