"""What a table's page is sent, without the socket."""

from gorbclub.web.table_details import Viewer, details_for
from tournaments.models import Tournament
from tournaments.pages.scene import scene_of
from tournaments.pages.what_next import Bulletin, Reader


def details(table, person=None, language="en"):
    viewer = Viewer(table.pk, person and person.player_id, language)
    return details_for([viewer])[viewer].message


def what_next(table, person):
    bulletin = Bulletin(scene_of(Tournament.objects.get(rounds__matches__table=table)))
    return bulletin.what_next(Reader(table.code, person.player_id, "en"), bulletin.progress())


def what_next_in_words(table, person):
    told = what_next(table, person)
    return f"{told.headline} {told.note}".strip()
