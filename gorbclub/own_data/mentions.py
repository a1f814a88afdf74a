"""Taking a person's name and address out of what other people wrote."""

import re
from collections.abc import Iterator
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Q, QuerySet

from accounts.door_models import Invitation
from accounts.models import AuditEntry, Member, Player
from accounts.names import in_any_case
from accounts.notice_models import Notice
from chat.models import Line
from games.models import Table
from tournaments.models import Announcement, Call, Ruling, Series, Tournament


class Mentions:
    """Whole words, in any case. A longer name of somebody else's is left as it is."""

    def __init__(self, member: Member, alias: str) -> None:
        self.member, self.alias = member, alias
        known_as = sorted([member.email, member.full_name, member.username], key=len, reverse=True)
        # A name with no letter in it cannot be told from a sum of chips.
        words = [word for word in known_as if any(map(str.isalpha, word))]
        self.rough = "|".join(map(in_any_case, words)) or "a^"
        others = Player.objects.filter(name__regex=self.rough).exclude(pk=member.player_id)
        spared = "|".join(in_any_case(other.name) for other in others) or "a^"
        self.exact = re.compile(rf"(?<!\w)(?:(?P<spared>{spared})|{self.rough})(?!\w)")

    def erase(self) -> None:
        """From everything but chat, whose rooms must be told."""
        for rows, field in self._texts():
            self.erase_from(rows, field)
        for notice in Notice.objects.filter(at__gte=self.member.joined_at).iterator():
            if (facts := self._without(notice.facts)) != notice.facts:
                Notice.objects.filter(pk=notice.pk).update(facts=facts)

    def in_chat(self) -> QuerySet[Line]:
        return Line.objects.filter(said_at__gte=self.member.joined_at, text__regex=self.rough)

    def erase_from(self, rows: QuerySet[Any], field: str) -> None:
        room = rows.model._meta.get_field(field).max_length
        for pk, text in rows.filter(**{f"{field}__regex": self.rough}).values_list("pk", field):
            clean = self._replaced(text, self.alias)
            if room and len(clean) > room:
                clean = self._replaced(text, "…")
            rows.filter(pk=pk).update(**{field: clean})

    def _texts(self) -> Iterator[tuple[QuerySet[Any], str]]:
        """What was written before they came is about somebody else, but for their way in."""
        since, deeds = self.member.joined_at, AuditEntry.Deed
        way_in = Q(deed__in=[deeds.INVITED, deeds.UNINVITED, deeds.DECLINED])
        audit = AuditEntry.objects.filter(Q(at__gte=since) | way_in)
        events = Tournament.objects.filter(Q(ended_at=None) | Q(ended_at__gte=since))
        for rows, *fields in (
            (audit, "detail", "reason"),
            (Ruling.objects.filter(at__gte=since), "reason"),
            (Call.objects.filter(at__gte=since), "text", "answer"),
            (Announcement.objects.filter(at__gte=since), "text"),
            (Table.objects.filter(Q(closed_at=None) | Q(closed_at__gte=since)), "announcement"),
            (events, "description", "cancel_reason"),
            (Series.objects.all(), "description"),
            (Invitation.objects.all(), "note"),
            (LogEntry.objects.filter(action_time__gte=since), "object_repr"),
        ):
            yield from ((rows, field) for field in fields)

    def _without(self, facts: Any) -> Any:
        match facts:
            case str():
                return self._replaced(facts, self.alias)
            case list():
                return [self._without(each) for each in facts]
            case dict():
                return {key: self._without(each) for key, each in facts.items()}
        return facts

    def _replaced(self, text: str, alias: str) -> str:
        return self.exact.sub(lambda found: found["spared"] or alias, text)
