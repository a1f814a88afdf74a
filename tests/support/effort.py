"""How much the database does for a job, in counts that a busy machine does not change."""

from dataclasses import dataclass, field

from django.db import connection

_STRIDE = 10


@dataclass
class Effort:
    queries: list = field(default_factory=list)
    """Each with its parameters."""
    steps: int = 0
    """Of SQLite's virtual machine: a few for every row that it looks at. None on PostgreSQL."""


def effort_of(job):
    effort = Effort()

    def note(execute, sql, params, many, context):
        effort.queries.append((sql, params))
        return execute(sql, params, many, context)

    def step():
        effort.steps += _STRIDE

    connection.ensure_connection()
    on_steps = getattr(connection.connection, "set_progress_handler", lambda *_: None)
    on_steps(step, _STRIDE)
    try:
        with connection.execute_wrapper(note):
            job()
    finally:
        on_steps(None, 0)
    return effort
