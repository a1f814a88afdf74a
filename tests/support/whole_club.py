"""A club with something real behind every route."""

from datetime import timedelta
from io import BytesIO

from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from PIL import Image

from accounts import about, membership
from accounts.emails import addresses, confirmation
from accounts.models import AuditEntry, Club, Member, NewsItem, Topic
from accounts.notices import recipients
from accounts.sign_in import tokens
from accounts.signup import applications, claims, club_setup, invitations
from banks.models import Transfer
from chat import messages, moderation
from chat.models import Line, Report
from core import pictures, rate_limits
from games.chat_room import TABLE_ROOM_POLICY
from gorbclub.desk.check_in import links
from gorbclub.desk.members import avatars
from gorbclub.desk.spreadsheets import drafts
from gorbclub.models import GroupChat
from tests.scenes import real_card_scenes
from tests.support import club, second_factor
from tests.support.lists import Preview
from tests.support.past import take_in
from tournaments.control_room import seating
from tournaments.in_person import scoring
from tournaments.models import ClubPreset, KeptApart, Match, Rating, Season, Tournament
from tournaments.rulings import calls
from tournaments.schedule import recurring
from tournaments.seasons import services as seasons

PEOPLE = ["visitor", "member", "other", "suspended", "organizer"]
RESULTS = "Player;14.02.2020 Friday Cup\nAnna;1\nClara;2"


class WholeClub:
    """The member takes part in everything. The other member takes part in nothing."""

    def __init__(self, clock):
        self.clock, self.things = clock, {}
        set_up = club_setup.token()
        self.member, self.other = club.member("Anna"), club.member("Борис")
        self.organizer, suspended = club.member("Ольга", role="organizer"), club.member("Сева")
        people = [self.member, self.other, suspended, self.organizer]
        self.sessions = dict(zip(PEOPLE, ["", *map(_session, people)], strict=True))
        membership.set_role_or_access(suspended, None, False, self.organizer, "Table talk")
        self._play()
        self._paperwork(set_up)
        take_in(RESULTS)
        imported = Tournament.objects.get(is_imported=True)
        self._note(imported=imported, results_import=imported.results_import)
        logo = BytesIO()
        Image.new("RGB", (8, 8), "red").save(logo, "PNG")  # the app's icons are drawn from it
        about.set_logo(pictures.as_logo(logo.getvalue()), self.organizer)
        self._note(logo=Club.get().logo_id, news=NewsItem.objects.create(text="We have moved"))
        avatars.change_own(self.other, pictures.as_avatar(logo.getvalue()))
        self._note(other_player=self.other.player, photo=club.fresh(self.other.player).photo_digest)
        # Its token cannot be read, so nothing is ever sent to the service.
        self._note(group_chat=GroupChat.objects.create(service="telegram", encrypted_secret="lost"))
        self._note(program=club.program("Robbie"))
        self._note(member=self.member, other=self.other, suspended=suspended)
        self._note(player=self.member.player, organizer=self.organizer)
        self._note(free_player=self.organizer.player)
        self._cached = {}

    def paste_a_list(self):
        """The organizer's preview is kept in the cache, which each visit starts afresh."""
        desk = Client()
        desk.cookies["sessionid"] = self.sessions["organizer"]
        preview = desk.post("/admin/lists/import/", {"rows": "username\nvera"}).url
        self._note(preview=preview, shown=Preview(desk, desk.get(preview)).fields["shown"])
        key = drafts.key(self.organizer, preview.split("/")[-2])
        results = desk.post("/admin/lists/past/", {"rows": RESULTS.replace("2020", "2021")}).url
        shown = Preview(desk, desk.get(results)).fields["shown"]
        self._note(results_preview=results, results_shown=shown)
        self._cached = cache.get_many([key, drafts.key(self.organizer, results.split("/")[-2])])

    def reset_cache(self):
        cache.clear()
        rate_limits.reset()
        cache.set_many(self._cached)

    def _note(self, **things):
        self.things |= {name: getattr(thing, "pk", thing) for name, thing in things.items()}

    def _play(self):
        anna, olga = self.member, self.organizer
        clara, dima, eva = map(club.member, ["Clara", "Дима", "Eva"])
        today = timezone.localdate()
        season = Season(name="Spring", first_day=today, last_day=today + timedelta(days=30))
        self._note(season=seasons.save(season, olga))

        past = real_card_scenes.evening([anna, clara, dima], round_count=1)
        real_card_scenes.play_to_the_end(past, self.clock)
        self._note(past=past, finished=Match.objects.get(), rating=Rating.objects.first())

        held = real_card_scenes.evening([eva, club.member("Фёдор")], previews_seating=True)
        self._note(held=held, held_round=seating.held_round(club.fresh(held)))

        real = real_card_scenes.evening([anna, dima])
        [sheet] = real_card_scenes.in_play(real)
        card = scoring.enter(sheet.pk, dima.player_id, real_card_scenes.order(1, 2))
        self._note(real=real, sheet=sheet, card=card)

        cup = club.tournament_of([club.member("Grace"), clara])
        club.start_now(cup.pk, olga)
        [event_table] = club.open_tables(cup)
        entry = cup.entries.get(player=clara.player)
        self._note(cup=cup, entry=entry, match=event_table.match, seat=event_table.seats.first())
        self._note(ruling=club.rule(olga, cup, entry=entry, points=1))
        self._note(call=calls.call(cup.pk, clara.player, "A misdeal"))

        soon = club.tournament_of([anna, clara], check_in_minutes=90)
        later = club.tournament_of([], starts_at=timezone.now() + timedelta(days=2))
        self._note(ready=club.tournament_of([club.member("Jan"), club.member("Kit")]), rounds=3)
        self._note(soon=soon, later=later, series=recurring.make_recurring(later.pk, "monthly"))

        table = club.table_of([anna, club.member("Hugo")], rotations=3)
        club.play_hand(table)
        while (club.look(table).to_move or self.other).player_id != anna.player_id:
            club.wait_for_deadline(table, self.clock)
        live, host = club.look(table), TABLE_ROOM_POLICY
        self._note(table=table.code, version=live.table.version, action=live.state.legal[0])
        self._note(shown_hand=1, live_hand=2)
        messages.say(host, table.pk, anna.player_id, "1", "Good luck")
        moderation.report(host, table.pk, eva.player_id, Line.objects.get().pk)
        self._note(report=Report.objects.get(), line=Line.objects.get())
        self._note(shown_round=1, stranger=eva.player, hex="0" * 64)
        self._note(pair=KeptApart.objects.create(one=clara.player, other=dima.player))
        self._note(preset=ClubPreset.objects.create(name="Usual", weekday=4, local_time="19:00"))

    def _paperwork(self, set_up):
        anna, olga, newcomer = self.member, self.organizer, club.member("Ида")
        second_factor.turn_on(anna)
        invitation = invitations.invite("Friends", 5, 7, olga)
        group_link = invitations.invite_group(olga)
        addresses.set_address(anna, "anna@example.org", is_confirmed=False)
        tokens.create(anna, "My bot")
        self._note(
            club=Club.get(),
            invitation=invitation,
            invitation_code=invitation.code,
            application=applications.apply(Member(username="Юра", password="x")),
            group_link=group_link,
            group_code=group_link.code,
            claim=claims.submit(membership.create_member("Imported").username, "x"),
            approved=claims.confirm(
                claims.submit(membership.create_member("Approved").username, "x").pk, olga
            ),
            sign_in_link=links.create(newcomer, olga),
            reset_link=membership.reset_link(newcomer),
            email_code=confirmation.code_for(anna, anna.email),
            unsubscribe=recipients.unsubscribe_token(anna, next(iter(Topic))),
            feed=recipients.feed_token(anna),
            transfer=Transfer.objects.first(),
            audit=AuditEntry.objects.first(),
            token=anna.tokens.get(),
            password=club.PASSWORD,
            set_up=set_up,
            content_type=ContentType.objects.get_for_model(Member),
        )


def _session(person):
    client = Client()
    client.force_login(person)
    return client.session.session_key
