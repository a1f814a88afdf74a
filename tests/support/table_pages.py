"""What a table's page is sent, without the socket."""

from gorbclub.web.tables.details import PageViewer, details_for
from tournaments.models import Tournament
from tournaments.pages.public_state import public_state_of
from tournaments.pages.what_next import Recipient, WhatNextBuilder


def details(table, person=None, language="en"):
    viewer = PageViewer(table.pk, person and person.player_id, language)
    return details_for([viewer])[viewer].message


def what_next(table, person):
    bulletin = WhatNextBuilder(
        public_state_of(Tournament.objects.get(rounds__matches__table=table))
    )
    return bulletin.what_next(Recipient(table.code, person.player_id, "en"), bulletin.progress())


def what_next_in_words(table, person):
    told = what_next(table, person)
    return f"{told.headline} {told.note}".strip()
