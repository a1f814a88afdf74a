"""What the preview of each kind of page says.

A preview holds only what a visitor could see on its page, whoever asks for it. It is
kept by messengers, so it says nothing that soon goes stale, such as "tomorrow".
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import translation
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext, pgettext

from accounts.models import Club, Player
from banks.templatetags.chips import chips
from games.models import Hand, Seat, Table
from games.replays.summaries import summarize
from games.rules.cards import Card, Rank, Suit, strength
from games.rules.hand import MAX_PLAYERS, HandState, gorb_of
from gorbclub.web.previews import posters
from gorbclub.web.previews.posters import Figure, LetteredCard, Person, Poster
from gorbclub.web.profiles.results import tournament_totals
from tournaments.models import Tournament
from tournaments.pages.public_state import PublicState, public_state_of
from tournaments.results import podiums
from tournaments.results.as_text import start_of


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    poster: Poster
    players: Mapping[str, Player]
    """Whose faces the poster shows, by the addresses that it names them by."""
    picture_path: str
    language: str

    @property
    def digest(self) -> str:
        return sha256(f"{settings.ASSETS_VERSION}{self.poster!r}".encode()).hexdigest()[:16]


def preview_of(
    club: Club, language: str, subject: str, arguments: Mapping[str, Any], **already_read: Any
) -> Preview:
    """`subject` is a key of `SUBJECTS`, and `arguments` are its address's. Raises `Http404`."""
    with translation.override(language):
        path = reverse(f"{subject}_preview", kwargs=dict(arguments))
        return SUBJECTS[subject](_Writer(club, path, language), **arguments, **already_read)


class _Writer:
    def __init__(self, club: Club, picture_path: str, language: str) -> None:
        self.club, self._picture_path, self._language = club, picture_path, language
        self._players: dict[str, Player] = {}

    def person(self, player: Player) -> Person:
        player = player.current
        self._players[player.avatar_url] = player
        return Person(player.labelled_name, player.avatar_url)

    def preview(
        self,
        kicker: str,
        title: str,
        detail: str,
        art: posters.Podium | posters.Company | posters.Fan | posters.Portrait | None = None,
        figures: Iterable[Figure] = (),
        more: Iterable[str] = (),
    ) -> Preview:
        """The description repeats the picture, for those who get none, and adds `more`."""
        art = art or posters.Fan(_lettered(reversed(gorb_of(Suit.HEARTS))))
        club, figures = self.club, tuple(figures)
        poster = Poster(club.name, club.logo_id, kicker, title, detail, figures, art)
        facts = [kicker, detail, *more, *map(str, figures)]
        description = " · ".join(filter(None, facts))
        return Preview(
            title, description, poster, self._players, self._picture_path, self._language
        )


def _club(writer: _Writer) -> Preview:
    about = _("This club is for members only.") if writer.club.members_only else _about_the_game()
    motto = _("Five cards. Three tricks. One bank.").replace(". ", ".\n")
    return replace(writer.preview("", motto, about), title=writer.club.name)


def _invitation(writer: _Writer) -> Preview:
    """It knows nothing of the link that led here, so it can neither spend nor repeat it."""
    return writer.preview(_("Invitation"), _("Fancy a game of Gorb?"), _about_the_game())


def _about_the_game() -> str:
    return _("A quick Russian card game. It takes two minutes to learn.")


def _tournament(writer: _Writer, pk: int, public: PublicState | None = None) -> Preview:
    public = public or public_state_of(get_object_or_404(Tournament, pk=pk))
    event = public.tournament
    zone = ZoneInfo(writer.club.time_zone)
    when = start_of(event, zone, "j E Y") if event.is_finished else capfirst(start_of(event, zone))
    if event.is_cancelled:
        return writer.preview(_("A tournament is cancelled"), event.name, when)
    count, pool = event.field_size or len(public.entries), public.prizes[0]
    figures = [_players(count)] if count else []
    prize = Figure(chips(pool), _("prize pool")) if pool else None
    if event.is_finished:
        medalists = podiums.podium(event)
        steps = tuple(
            (each.place, writer.person(each.player)) for each in medalists[: podiums.STEPS]
        )
        places = [f"{place} — {person.name}" for place, person in steps]
        if left_out := len(medalists) - len(steps):
            when += " · " + _("Also on the podium: %(count)d") % {"count": left_out}
        podium = posters.Podium(steps) if steps else None
        return writer.preview(
            pgettext("of a tournament", "Results"),
            event.name,
            when,
            podium,
            filter(None, [*figures, prize]),
            places,
        )
    kicker = _("Tournament") if event.is_scheduled else event.get_status_display()
    if event.buy_in:
        figures.append(Figure(chips(event.buy_in), _("buy-in")))
    if not count:
        return writer.preview(kicker, event.name, when, None, filter(None, [*figures, prize]))
    room = MAX_PLAYERS if count <= MAX_PLAYERS else MAX_PLAYERS - 1
    entries = [public.entries[pk] for pk in sorted(public.entries)[:room]]
    people = tuple(writer.person(entry.player) for entry in entries)
    has_room = event.is_scheduled and count < min(MAX_PLAYERS, event.max_players or MAX_PLAYERS)
    company = posters.Company(people, int(has_room), count - len(people), prize)
    more = [str(prize)] if prize else []
    return writer.preview(kicker, event.name, when, company, figures, more)


def _players(count: int) -> Figure:
    label = npgettext("after a number", "player", "players", count)
    return Figure(chips(count), label, is_count=True)


def _table(writer: _Writer, code: str) -> Preview:
    """It shows who is there, and nothing of the hand in play."""
    table = get_object_or_404(Table, code=code)
    seats = table.seats.filter(left_at=None).select_related("player__merged_into").order_by("chair")
    people = tuple(writer.person(seat.player) for seat in seats)
    free = table.chairs - len(people) if table.is_casual and not table.closed_at else 0
    ante = Figure(chips(table.ante), _("ante"))
    company = posters.Company(people, free, middle=ante) if people or free else None
    names = [", ".join(person.name for person in people)]
    if not free:
        return writer.preview(_("Table"), _name_of(table), "", company, more=names)
    label = npgettext("after a number", "free seat", "free seats", free)
    figures = [Figure(str(free), label, is_count=True)]
    if table.buy_in and not table.is_for_fun:
        figures.append(Figure(chips(table.buy_in), _("buy-in")))
    return writer.preview(_("Invitation"), _("Fancy a game of Gorb?"), "", company, figures, names)


def _name_of(table: Table) -> str:
    if match := getattr(table, "match", None):
        return str(match.round.tournament.name)
    return _("Practice game") if table.is_practice else _("Casual table")


def _replay(writer: _Writer, code: str, number: int) -> Preview:
    """The winner's five cards, or the last trick of a hand that nobody won."""
    shown = Hand.objects.shown().select_related("table__match__round__tournament")
    hand = get_object_or_404(shown, table__code=code, number=number)
    [summary], record = summarize([hand], None), hand.record()
    end = HandState.replay(record.deal, record.actions)
    trump = (_lettered(end.turned)[-1], pgettext("under a card", "trump"))
    if end.outcome and (winner := end.outcome.winner) is not None:
        cards = sorted(record.deal.cards_of(winner), key=lambda card: strength(card, end.trump))
        seat = Seat.objects.select_related("player__merged_into").get(pk=hand.seat_ids[winner])
        fan = posters.Fan(_lettered(cards), writer.person(seat.player), trump=trump)
    else:
        last = _lettered(play.card for play in end.taken[-1].plays)
        fan = posters.Fan(last, caption=_("Last trick"), trump=trump)
    figures = [Figure(chips(summary.bank), _("in the bank")), _players(record.deal.players)]
    kicker = _("Hand %(number)s") % {"number": number}
    return writer.preview(kicker, summary.outcome, _name_of(hand.table), fan, figures)


def _lettered(cards: Iterable[Card]) -> tuple[LetteredCard, ...]:
    letters = {
        Rank.JACK: pgettext("card index", "J"),
        Rank.QUEEN: pgettext("card index", "Q"),
        Rank.KING: pgettext("card index", "K"),
        Rank.ACE: pgettext("card index", "A"),
    }
    return tuple(LetteredCard(card, letters.get(card.rank, str(card.rank.value))) for card in cards)


def _profile(writer: _Writer, pk: int) -> Preview:
    players = Player.objects.exclude(kind=Player.Kind.GUEST).select_related("member", "rating")
    player = get_object_or_404(players, pk=pk).current
    if hasattr(player, "member") and player.member.closed_at:
        return _club(writer)
    totals = tournament_totals(player)
    medals = (totals["tournaments_won"], totals["second_places"], totals["third_places"])
    figures = []
    if rating := getattr(player, "rating", None):
        figures.append(Figure(f"{rating.number}{'?' * rating.is_provisional}", _("rating")))
    if count := totals["tournaments"]:
        label = npgettext("after a number", "tournament", "tournaments", count)
        figures.append(Figure(chips(count), label, is_count=True))
    person = writer.person(player)
    portrait = posters.Portrait(person.face, medals)
    wins = totals["tournaments_won"]
    detail = ngettext("%(count)d tournament won", "%(count)d tournaments won", wins) % {
        "count": wins
    }
    return writer.preview(_("Player"), person.name, detail if wins else "", portrait, figures)


SUBJECTS: dict[str, Callable[..., Preview]] = {
    "club": _club,
    "invitation": _invitation,
    "tournament": _tournament,
    "table": _table,
    "replay": _replay,
    "profile": _profile,
}
"""Each has a picture whose route is its key and "_preview"."""
