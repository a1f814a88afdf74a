"""Tournament formats, in pure Python. Randomness comes in as an argument.

To add a format, write one module with a subclass of `base.Format` and list it in `FORMATS`. To add
a tie-break, follow the steps at the top of `ranking.py`.
"""

from tournaments.formats.base import Format
from tournaments.formats.double_knockout import DoubleKnockout
from tournaments.formats.duplicate import Duplicate
from tournaments.formats.knockout import Knockout
from tournaments.formats.round_robin import RoundRobin
from tournaments.formats.swiss import Swiss
from tournaments.formats.swiss_playoff import SwissPlayoff

FORMATS: dict[str, Format] = {
    each.key: each()
    for each in (Swiss, Knockout, DoubleKnockout, RoundRobin, SwissPlayoff, Duplicate)
}
