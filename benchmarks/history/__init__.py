"""Times pages and commands on a club with ten years of history, and on one a tenth the size.

Run it from a checkout: `python -m benchmarks.history DIRECTORY`. The clubs are built there, and
are used again for as long as the migrations stay the same.
"""

from datetime import UTC, datetime

TODAY = datetime(2025, 12, 20, 18, tzinfo=UTC)
"""Where a history ends. Pages are read at this moment, so that nothing has fallen due."""
