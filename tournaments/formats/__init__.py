"""Tournament formats, in pure Python. Randomness comes in as an argument.

A format is one file with a subclass of `base.Format`, listed here.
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
