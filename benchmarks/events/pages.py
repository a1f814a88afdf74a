"""The pages that are timed at each stage of an event. To time another, add a line.

A line is a name, who asks, and an address in which `{cup}` is the tournament's id, `{round}` the
number of its latest round and `{player}` an entrant's id.
"""

from typing import Literal, NamedTuple

ADMIN = "/admin/tournaments/tournament"
_LATER = "?round=1&page=9&tables=9&upper=9&lower=9&down=9&across=9&holders=9"


class Page(NamedTuple):
    name: str
    reader: Literal["visitor", "player", "organizer"]
    path: str


ALWAYS = [
    Page("event's page", "visitor", "/tournaments/{cup}/"),
    Page("event's page, a player's", "player", "/tournaments/{cup}/"),
    Page("projector", "visitor", "/tournaments/{cup}/projector/"),
    Page("desk's page", "organizer", ADMIN + "/{cup}/change/"),
    Page("desk's page, a search", "organizer", ADMIN + "/{cup}/change/?q=1"),
    Page("API event", "player", "/api/v1/tournaments/{cup}/"),
]
SCHEDULED = [
    *ALWAYS,
    Page("lobby", "player", "/"),
    Page("list of events", "visitor", "/tournaments/"),
    Page("calendar", "visitor", "/tournaments/{cup}/calendar.ics"),
    Page("door", "organizer", "/admin/door/"),
    Page("start's preview", "organizer", ADMIN + "/{cup}/start/"),
    Page("API entrants", "player", "/api/v1/tournaments/{cup}/entrants/"),
]
RESULTS = [
    Page("results and rulings", "organizer", "/admin/tournaments/ruling/of/{cup}/"),
    Page("event's later pages", "player", "/tournaments/{cup}/" + _LATER),
    Page("API standings, a page", "player", "/api/v1/tournaments/{cup}/standings/?page=1"),
    Page("API rulings", "player", "/api/v1/tournaments/{cup}/rulings/"),
    Page("API standings", "player", "/api/v1/tournaments/{cup}/standings/"),
    Page("API tables", "player", "/api/v1/tournaments/{cup}/rounds/{round}/tables/"),
]
CONTROL_ROOM = Page("control room", "organizer", ADMIN + "/{cup}/control/")
PLAYING = [
    *ALWAYS,
    *RESULTS,
    CONTROL_ROOM,
    Page("control room, a search", "organizer", ADMIN + "/{cup}/control/?q=1"),
    Page("keep two apart", "organizer", "/admin/tournaments/keptapart/add/?tournament={cup}"),
    Page("lobby", "player", "/"),
    Page("now playing", "visitor", "/watch/"),
    Page("reminders", "player", "/tournaments/reminders/"),
    Page("desk", "organizer", "/admin/"),
    Page("door", "organizer", "/admin/door/"),
    Page("API rounds", "player", "/api/v1/tournaments/{cup}/rounds/"),
]
REAL_CARDS = [
    Page("print tables", "organizer", "/tournaments/{cup}/print/tables/"),
    Page("print names", "organizer", "/tournaments/{cup}/print/names/"),
    Page("print scorecards", "organizer", "/tournaments/{cup}/print/scores/"),
]
BRACKET = [Page("API bracket", "player", "/api/v1/tournaments/{cup}/bracket/")]
PREVIEWING = [CONTROL_ROOM]
PLAYED_OUT = [*ALWAYS, *RESULTS, CONTROL_ROOM]
FINISHED = [
    *ALWAYS,
    *RESULTS,
    Page("ratings", "visitor", "/ratings/"),
    Page("season", "visitor", "/seasons/"),
    Page("profile", "player", "/players/{player}/"),
    Page("standings as xlsx", "organizer", "/admin/lists/standings/{cup}/xlsx/"),
]
