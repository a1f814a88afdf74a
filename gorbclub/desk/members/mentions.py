"""Taking a person's name and address out of what other people wrote."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.membership import name_changes_of
from accounts.models import (
    About,
    AuditEntry,
    Delivery,
    Invitation,
    Member,
    NewsItem,
    Notice,
    Player,
)
from accounts.names import in_any_case
from accounts.sign_in.notices import TAKEN_BACK
from accounts.signup.notices import APPLIED
from chat.models import Line
from games.models import Table
from gorbclub.desk.merging.consent import ACTIONS
from tournaments.invalidation import raise_versions
from tournaments.models import Announcement, Call, Ruling, Tournament

PROSE = ["reason", "answer", "organizer", "announcement"]
"""The facts of a notice that can name a person."""


class Mentions:
    """Replaces a member's names and address with `alias`, as whole words in any case.

    Another player's longer name that contains one of them is left as it is. `rough` is a pattern
    with which the database finds likely rows, and `exact` is the one that replaces.
    """

    def __init__(self, member: Member, alias: str) -> None:
        self.member, self.alias = member, alias
        # Anybody can sign up under a common word and leave, which must not rewrite the club's
        # records. So most texts are searched only if the member has played.
        person = member.player.current
        seats = person.seats.exclude(table__kind=Table.Kind.PRACTICE)
        results = person.entries.filter(took_part=True)  # an imported result has no placing
        has_played = seats.exists() or person.placings.exists() or results.exists()
        # A merge may have swapped the names of their records, so each is as old as the first.
        self.joined_at = min(person.records().values_list("member__joined_at", flat=True))
        self.since = self.joined_at if has_played else timezone.now() + timedelta(days=1)
        former = name_changes_of(member).values_list("detail", flat=True)
        self.known_as = [member.email, member.full_name, member.username, *former]
        self.known_as.sort(key=len, reverse=True)
        # A name with no letter in it cannot be told from a sum of chips.
        words = [word for word in self.known_as if any(map(str.isalpha, word))]
        self.rough = "|".join(map(in_any_case, words)) or "a^"

    @cached_property
    def exact(self) -> re.Pattern[str]:
        """This searches every player's name, so it is built only once some text needs it."""
        others = Player.objects.filter(name__regex=self.rough).exclude(pk=self.member.player_id)
        spared = "|".join(in_any_case(other.name) for other in others) or "a^"
        return re.compile(rf"(?<!\w)(?:(?P<spared>{spared})|{self.rough})(?!\w)")

    def erase(self) -> None:
        """Erase the mentions everywhere but in chat, which must also tell its rooms."""
        raise_versions(Tournament.objects.filter(pk__in=self._tournaments()))
        for rows, field in self._texts():
            self.erase_from(rows, field)
        self._erase_from_facts(Notice.objects.all())
        self._erase_from_facts(Delivery.objects.all())
        named = Delivery.objects.filter(facts__name__in=self.known_as)
        named.exclude(facts__has_key="tournament").delete()
        Notice.objects.filter(kind=TAKEN_BACK.name, facts__name__in=self.known_as).delete()
        applied = Notice.objects.filter(kind=APPLIED.name, facts__name__in=self.known_as)
        applied.update(facts={"name": self.alias})

    def in_chat(self) -> QuerySet[Line]:
        return Line.objects.filter(said_at__gte=self.since, text__regex=self.rough)

    def erase_from(self, rows: QuerySet[Any], field: str) -> None:
        room = rows.model._meta.get_field(field).max_length
        # Without a new version, a process that has cached the table would go on showing the name.
        fence = {"version": F("version") + 1} if rows.model is Table else {}
        for pk, text in rows.filter(**{f"{field}__regex": self.rough}).values_list("pk", field):
            clean = self._replaced(text, self.alias)
            if room and len(clean) > room:
                clean = self._replaced(text, "…")
            rows.filter(pk=pk).update(**{field: clean}, **fence)

    def _erase_from_facts(self, messages: QuerySet[Any]) -> None:
        for each in messages.filter(at__gte=self.since, facts__has_any_keys=PROSE).iterator():
            prose = {key: text for key, text in each.facts.items() if key in PROSE and text}
            clean = {key: self._replaced(text, self.alias) for key, text in prose.items()}
            if clean != prose:
                messages.filter(pk=each.pk).update(facts=each.facts | clean)

    def _tournaments(self) -> set[int]:
        """The tournaments whose pages may name the member. Call it before the name is erased."""
        found = (
            Ruling.objects.filter(reason__regex=self.rough).values_list("tournament"),
            Announcement.objects.filter(text__regex=self.rough).values_list("tournament"),
            Tournament.objects.filter(cancel_reason__regex=self.rough).values_list("pk"),
        )
        return {pk for rows in found for (pk,) in rows}

    def _texts(self) -> Iterator[tuple[QuerySet[Any], str]]:
        """The rows and fields to search.

        A text from before the member joined is about somebody else, unless it is an invitation or
        an application.
        """
        since, actions = self.since, AuditEntry.Action
        joining = Q(action__in=[actions.INVITED, actions.UNINVITED, actions.DECLINED])
        own = Q(player=self.member.player_id) | Q(action__in=[actions.KEPT_APART, actions.REUNITED])
        audit = AuditEntry.objects.filter(Q(at__gte=since) | joining | own | Q(action__in=ACTIONS))
        # A correction may have taken away the only result that showed that they had played.
        results = actions.RESULTS, actions.RESULTS_UNDONE
        corrections = AuditEntry.objects.filter(action__in=results, at__gte=self.joined_at)
        tables = Table.objects.filter(opened_at__gte=since)
        for rows, *fields in (
            (audit, "detail", "changes", "reason"),
            (corrections, "changes"),
            (Ruling.objects.filter(at__gte=since), "reason"),
            (Call.objects.filter(at__gte=since), "text", "answer"),
            (Announcement.objects.filter(at__gte=since), "text"),
            (tables, "announcement"),
            (NewsItem.objects.filter(at__gte=since), "text"),
            (About.objects.filter(changed_at__gte=since), "description", "contacts"),
            (Tournament.objects.filter(ended_at__gte=since), "cancel_reason"),
            (Invitation.objects.all(), "note"),
            (LogEntry.objects.filter(action_time__gte=self.joined_at), "object_repr"),
        ):
            yield from ((rows, field) for field in fields)

    def _replaced(self, text: str, alias: str) -> str:
        return self.exact.sub(lambda found: found["spared"] or alias, text)
