"""The notices that rulings and calls send."""

from decimal import Decimal

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Member, Notice, Topic
from tournaments.models import Call, Ruling
from tournaments.models.tournaments import EVENING
from tournaments.rulings.descriptions import title
from tournaments.rulings.effects import Effects


def _ruling_in_words(facts: notices.Facts) -> str:
    ruling = Ruling(kind=facts["kind"], points=Decimal(facts["points"]))
    if facts.get("is_about_another"):
        text = gettext("There is a ruling on another player in “%(name)s”. %(what)s: %(reason)s.")
    else:
        text = gettext("A ruling in “%(name)s” concerns you. %(what)s: %(reason)s.")
    parts = [text % {**facts, "what": title(ruling), "reason": facts["reason"].rstrip(".")}]
    if facts["place"]:
        parts.append(gettext("It put you in place %(place)d.") % facts)
    elif facts.get("is_back_in"):
        parts.append(gettext("You are back in the bracket."))
    if facts["chips"]:
        parts.append(_prize_changed(facts["chips"]))
    if (paid := facts.get("paid")) is not None:
        parts.append(_wallet_changed(paid))
    return " ".join(parts)


def _prize_changed(by: int) -> str:
    if by > 0:
        text = ngettext(
            "Your prize goes up by %(chips)d chip.", "Your prize goes up by %(chips)d chips.", by
        )
    else:
        text = ngettext(
            "Your prize goes down by %(chips)d chip.",
            "Your prize goes down by %(chips)d chips.",
            -by,
        )
    return text % {"chips": abs(by)}


def _wallet_changed(by: int) -> str:
    """Describe the wallet's change.

    It differs from the prize's if a wallet was too low to repay.
    """
    if not by:
        return gettext("Your wallet does not change.")
    if by > 0:
        text = ngettext(
            "%(chips)d chip is paid into your wallet.",
            "%(chips)d chips are paid into your wallet.",
            by,
        )
    else:
        text = ngettext(
            "%(chips)d chip is taken from your wallet.",
            "%(chips)d chips are taken from your wallet.",
            -by,
        )
    return text % {"chips": abs(by)}


RULED = notices.declare("ruling", _ruling_in_words, Topic.RESULTS)
CALLED = notices.declare("called", _("Table %(number)s in “%(name)s” is calling the organizer."))
ANSWERED = notices.declare("answered", _("Your call in “%(name)s” is answered. %(answer)s"))


def unread_notices(member: Member) -> list[Notice]:
    """Return this evening's unread notices of rulings and answers, the newest first."""
    fresh = Notice.objects.filter(member=member, is_read=False, at__gt=timezone.now() - EVENING)
    return list(fresh.filter(kind__in=[RULED.name, ANSWERED.name]).order_by("-pk"))


def notify_affected_players(ruling: Ruling, effects: Effects) -> None:
    subject, tournament = ruling.subject, ruling.tournament
    key, url = f"ruling:{ruling.pk}", f"{tournament.get_absolute_url()}#rulings"
    repaid = {each.entry.player_id: each.chips for each in effects.payments if each.chips}
    moved = {s.player.pk: s.after.place for s in effects.places if s.before.place != s.after.place}
    touched = {*repaid, *(change.player.pk for change in effects.goes_on)}
    prizes = {}
    if tournament.ended_at:  # these players were sent a place and a prize that have now changed
        prizes = {s.player.pk: (s.after or 0) - (s.before or 0) for s in effects.prizes}
        touched.update(moved, prizes)
    if subject.entry:
        touched.add(subject.entry.player_id)
    if subject.match:
        touched.update(subject.match.placings.values_list("player", flat=True))
    facts = {
        "name": tournament.name,
        "kind": ruling.kind,
        "points": str(ruling.points),
        "reason": ruling.reason,
    }

    def own(player: int) -> dict[str, object]:
        prize, paid = prizes.get(player, 0), repaid.get(player, 0)
        return {
            "is_about_another": bool(subject.entry and subject.entry.player_id != player),
            "place": moved.get(player),
            "is_back_in": player in moved and moved[player] is None,
            "chips": prize,
            "paid": None if paid == prize else paid,
        }

    notices.send_each(RULED, {player: facts | own(player) for player in touched}, key, url)


def notify_organizers(call: Call) -> None:
    url = reverse("admin:call_answer", args=[call.pk])
    notices.send_to_organizers(
        CALLED, f"call:{call.pk}", url, name=call.entry.tournament.name, number=call.match.number
    )


def notify_caller(call: Call) -> None:
    tournament = call.entry.tournament
    facts = {"name": tournament.name, "answer": call.answer}
    url = tournament.get_absolute_url()
    notices.send(ANSWERED, [call.entry.player_id], f"call:{call.pk}", url, **facts)
