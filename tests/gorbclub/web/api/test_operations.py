"""Every operation, used as a member would use it. The caller checks each answer's shape."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import wallets
from coach import evaluation
from games.lifecycle import closing
from games.models import Table
from games.rules.record import Record
from tests.scenes import event_scenes, real_card_scenes
from tests.scenes.coach_scenes import work_off
from tests.support import api, club
from tests.support.push_service import Device
from tournaments.models import Placing, Season
from tournaments.rounds import progress
from tournaments.seasons import services as seasons


def test_every_operation_does_its_job(db, clock, organizer, monkeypatch):
    choices = evaluation.choices
    monkeypatch.setattr(evaluation, "choices", lambda sight, ante, *_: choices(sight, ante, "", 60))
    reached = set()
    anna, boris = (api.Caller(each, reached) for each in club.members(2))
    today = timezone.localdate()
    season = seasons.save(Season(name="Spring", first_day=today, last_day=today), organizer)

    cup = play_a_tournament(anna, boris, clock, organizer)
    read_the_leaders(anna, cup, season)
    sit_at_a_casual_table(anna, boris, clock)
    practise(anna, clock)
    agree_on_a_result(anna, boris)
    keep_house(anna, organizer)
    assert reached == api.operations()


def play_a_tournament(anna, boris, clock, organizer):
    settings = {"programs_allowed": True, "check_in_minutes": 90, "max_players": 2}
    cup = club.tournament_of([], round_count=1, arrival_seconds=120, **settings)
    at = f"tournaments/{cup.pk}/"
    assert anna.post(f"{at}join/")["entered"]
    assert not anna.post(f"{at}withdraw/")["entered"]
    for each in (anna, boris):
        each.post(f"{at}join/")
        assert each.post(f"{at}check-in/")["checked_in"]
    assert api.Caller(club.member("Clara")).post(f"{at}join/")["waiting_list_place"] == 1
    assert [each["player"]["name"] for each in anna.rows(f"{at}waiting-list/")] == ["Clara"]
    assert len(anna.rows(f"{at}entrants/")) == 2
    assert [(each["id"], each["entered"]) for each in anna.rows("tournaments/")] == [(cup.pk, True)]
    assert anna.get(at)["pool"] == 200

    club.start(cup, clock)
    [table] = club.open_tables(cup)
    seat = anna.get("me/seat/")
    assert seat == {"table": table.code, "tournament_id": cup.pk, "practice": None}
    assert [each["code"] for each in anna.rows(f"tables/?tournament_id={cup.pk}")] == [table.code]
    assert anna.post(f"{at}retire/")["situation"] == "retired"
    assert anna.post(f"{at}back/")["situation"] == "playing"
    assert anna.get(f"{at}entry/")["table"] == table.code
    stakes = anna.get(f"tables/{table.code}/stakes/")["players"]
    assert [each["projected_place"] for each in stakes] == [1, 1]
    while club.fresh(table).due_at:
        clock.shift(1)
        views = [(each, each.get(f"tables/{table.code}/")) for each in (anna, boris)]
        if movers := [(each, view) for each, view in views if view["you"]["legal"]]:
            movers[0][0].move(movers[0][1])
        else:
            club.wait_for_deadline(table, clock)
    assert not table.seats.filter(decisions_missed__gt=0)
    progress.advance(cup.pk)
    club.play_to_the_end(cup, clock)

    standings = anna.get(f"{at}standings/")
    [own] = [row for row in standings if row["player"] == "Anna"]
    entry = anna.post(f"{at}call/", text="A misdeal")
    assert (entry["status"], entry["place"], entry["table"]) == ("finished", own["place"], None)
    assert entry["call"]["text"] == "A misdeal"
    assert [each["status"] for each in anna.rows(f"{at}rounds/")] == ["finished"]
    [played] = anna.rows(f"{at}rounds/1/tables/")
    assert (played["table"], len(played["placings"])) == (table.code, 2)
    assert anna.rows(f"{at}bracket/") == []
    assert [each["place"] for each in anna.get(f"{at}story/")["podium"]] == [1, 2]
    club.rule(organizer, cup, entry=cup.entries.first(), points=1)
    assert [each["reason"] for each in anna.rows(f"{at}rulings/")] == ["Table talk"]
    cup.announcements.create(text="Tea")
    assert [each["text"] for each in anna.rows(f"{at}announcements/")] == ["Tea"]
    talk(anna, boris, at)
    study(anna, table)
    return cup


def talk(anna, boris, at):
    [line] = boris.post(f"{at}chat/", text="Good  game")["lines"]
    assert line["text"] == "Good game"
    assert anna.post(f"{at}chat/{line['id']}/report/")["lines"][0]["reported"]
    anna.post("me/mutes/", player_id=line["player_id"])
    assert anna.rows("me/mutes/") == [{"player_id": line["player_id"], "name": "Борис"}]
    assert anna.get(f"{at}chat/")["lines"] == []
    anna.ask("delete", f"me/mutes/{line['player_id']}/")
    assert len(anna.get(f"{at}chat/")["lines"]) == 1


def study(anna, table):
    hands = anna.rows(f"tables/{table.code}/hands/")
    assert [each["number"] for each in hands] == list(range(table.hands.count(), 0, -1))
    at = f"tables/{table.code}/hands/1/"
    record = anna.get(f"{at}record/")
    assert Record.from_json(record).verdict() == record["result"]
    assert len(anna.get(f"{at}replay/")["steps"]) == len(record["actions"]) + 1
    assert anna.refusal(f"{at}review/", "get") == "not_found"
    assert anna.post(f"{at}review/")["status"] == "waiting"
    assert anna.post("me/luck/")["pending"]["done"] == 0
    work_off()
    review = anna.get(f"{at}review/")
    assert (review["status"], len(review["decisions"])) == ("finished", review["total"])
    assert all(each["reason"]["text"].endswith(".") for each in review["decisions"])
    assert anna.get("me/luck/")["figures"]["hands"] == len(hands)


def read_the_leaders(anna, cup, season):
    assert [each["place"] for each in anna.rows("ratings/?page_size=1&page=2")] == [2]
    assert anna.rows("seasons/") == [anna.get(f"seasons/{season.pk}/")]
    assert [each["points"] for each in anna.rows(f"seasons/{season.pk}/standings/")] == [1, 0]
    [boris] = anna.rows("players/?name=БОР")
    assert [each["player"] for each in anna.rows("members/?name=БОР")] == [boris]
    assert anna.get("hall-of-fame/")["records"][0]["kind"] == "wins"
    assert anna.rows("news/") == []
    at = f"players/{boris['id']}/"
    assert anna.get(at)["statistics"]["tournaments"] == 1
    assert [each["tournament"]["id"] for each in anna.rows(f"{at}results/")] == [cup.pk]
    assert len(anna.get(f"{at}history/")["rating"]) == 2
    assert anna.rows(f"{at}hands/")
    # The ruling may have changed their places in the tournament, but not those at their table.
    own, his = (Placing.objects.get(player__name=name).place for name in ("Anna", boris["name"]))
    record = {"won": int(own < his), "lost": int(own > his), "level": int(own == his)}
    assert anna.get(at)["head_to_head"]["tables"] == record


def sit_at_a_casual_table(anna, boris, clock):
    view = anna.post("tables/", chairs=3, ante=10)
    at, table = f"tables/{view['code']}/", Table.objects.get(code=view["code"])
    assert [each["code"] for each in boris.rows("tables/?has_room=true")] == [table.code]
    assert boris.post(f"{at}sit/", chair=2)["you"]["chair"] == 2
    assert anna.post(f"{at}add-bot/", level="random", chair=1)["table"]["seats"][1]["bot"]
    assert boris.rows("tables/?has_room=true") == []
    assert len(anna.post(f"{at}remove-bot/", chair=1)["table"]["seats"]) == 2
    # A member is no guest, so cannot be sent away.
    his_id = boris.get(at)["table"]["seats"][1]["player_id"]
    assert len(anna.post(f"{at}remove-guest/", guest_id=his_id)["table"]["seats"]) == 2
    talk(anna, boris, "lobby/")
    assert boris.post(f"{at}sit-out/")["table"]["seats"][1]["sitting_out"]
    view = boris.post(f"{at}stay/")
    assert not view["table"]["seats"][1]["sitting_out"]
    commitment = view["table"]["next_deal"]["commitment"]
    boris.post(f"{at}contribute/", commitment=commitment, randomness="ab" * 32)
    club.wait_for_deadline(table, clock)
    assert anna.get("club/")["featured_table"] == table.code
    assert anna.post(f"{at}top-up/")["you"]["tops_up"]
    for plain in ("pay-in", "back"):
        assert anna.post(f"{at}{plain}/")["you"]["chair"] == 0
    talk(anna, boris, at)
    assert boris.post(f"{at}leave/")["table"]["seats"][1]["leaving"]
    club.play_hand(table)
    assert anna.post(f"{at}ready/", hand_number=1)["table"]["not_ready"] == [2]
    assert anna.get(f"{at}hands/1/record/")["proof"]["contributions"] == ["ab" * 32]
    closing.close_now(table.pk)
    assert len(anna.get(at)["table"]["results"]) == 3
    [own] = [row for row in anna.get(at)["table"]["results"] if row["name"] == "Anna"]
    assert anna.get(f"{at}my-chips/")["net"] == own["stack"] - own["bought_in"]
    opened = anna.ask("post", f"{at}rematch/")
    again = opened.json()
    assert (opened.status_code, opened["Location"]) == (201, f"{api.V1}tables/{again['code']}/")
    assert anna.get(at)["table"]["rematch"] == again["code"] != table.code
    anna.post(f"tables/{again['code']}/leave/")
    find_each_other(anna, boris)


def find_each_other(anna, boris):
    code = anna.post("play-now/")["code"]
    anna.post("me/invitations/", player_id=boris.member.player_id)
    [invitation] = boris.get("me/invitations/")["invitations"]
    assert boris.post(f"me/invitations/{invitation['id']}/decline/") == {"invitations": []}
    assert anna.post("me/invitations/", player_id=boris.member.player_id)["code"] == code
    [invitation] = boris.get("me/invitations/")["invitations"]
    view = boris.post(f"me/invitations/{invitation['id']}/accept/")
    assert (view["code"], view["you"]["chair"]) == (code, 1)
    for each in (anna, boris):
        each.post(f"tables/{code}/leave/")


def practise(anna, clock):
    view = anna.post("practice/", level="random", bots=1, speed="fast")
    assert view["table"]["speed"] == "fast"
    view = anna.post(f"tables/{view['code']}/set-speed/", speed="normal")
    assert view["table"]["speed"] == "normal"
    assert [seat["level"] for seat in view["table"]["seats"]] == [None, "random"]
    table = Table.objects.get(code=anna.get("me/seat/")["practice"])
    while not (legal := anna.get(f"tables/{table.code}/")["you"]["legal"]):
        club.wait_for_deadline(table, clock)
    hint = anna.get(f"tables/{table.code}/hint/")
    assert {each["action"] for each in hint["choices"]} == {*legal}
    assert hint["reason"]["text"].endswith(".")


def agree_on_a_result(anna, boris):
    cup = real_card_scenes.evening([anna.member, boris.member], round_count=1)
    match = anna.get(f"tournaments/{cup.pk}/entry/")["match_id"]
    assert anna.rows(f"tournaments/{cup.pk}/rounds/1/tables/")[0]["match_id"] == match
    at = f"matches/{match}/"
    lines = [{"stack": 600}, {"stack": 390}]
    assert anna.refusal(f"{at}result/", lines=lines, bank=0) == "does_not_add_up"
    [card] = anna.post(f"{at}result/", lines=lines, bank=10)["scorecards"]
    public = api.Caller().get(at)
    assert (public["scorecards"], [each["chair"] for each in public["chairs"]]) == ([], [0, 1])
    assert boris.post(f"{at}result/{card['id']}/dispute/")["status"] == "disputed"
    boris.post(f"{at}result/{card['id']}/confirm/")
    assert anna.get(at)["finished"]


def keep_house(anna, organizer):
    wallets.adjust(anna.member.player, -club.chips(anna.member), "A fine", organizer, "t")
    assert anna.rows("me/statement/?reason=deduction")[0]["note"] == "A fine"
    assert anna.post("me/daily-chips/") == {"added": 100, "chips": 100}
    latest, *_ = anna.rows("me/notices/?read=false")
    anna.post("me/notices/read/", up_to=latest["id"])
    anna.ask("patch", "me/", {"language": "ru", "email_topics": ["results"]})
    me = anna.get("me/")
    assert (me["unread_notices"], me["language"], me["email_topics"]) == (0, "ru", ["results"])
    browser = Client()
    browser.force_login(anna.member)
    browser.post("/notices/push/", Device("https://push.test", "").fields)
    (device,) = anna.rows("me/devices/")
    anna.ask("delete", f"me/devices/{device['id']}/")
    assert (device["service"], anna.rows("me/devices/")) == ("push.test", [])
    assert anna.get("me/calendar/") != anna.post("me/calendar/")
    assert anna.ask("get", "me/data/").streaming


@pytest.mark.parametrize(
    "system", ["knockout", "double-knockout", "round-robin", "swiss-playoff", "duplicate"]
)
def test_every_format_can_be_followed_from_its_draw_to_its_end(db, clock, system):
    settings = {"format": system, "table_size": 2, "round_count": 1, "playoff_size": 2}
    cup, visitor = club.tournament_of(club.members(4), **settings), api.Caller()
    at, seen = f"tournaments/{cup.pk}/", set()
    while not club.fresh(cup).ended_at:
        visitor.get(f"{at}standings/")
        visitor.get(f"{at}bracket/")
        for each in visitor.rows(f"{at}rounds/"):
            seen |= {t["status"] for t in visitor.rows(f"{at}rounds/{each['number']}/tables/")}
        for table in club.open_tables(cup):
            club.play_out(table, clock) if system == "duplicate" else event_scenes.decide(table)
        clock.move_to(max(club.fresh(cup).due_at, timezone.now() + timedelta(seconds=1)))
        progress.advance(cup.pk)
    assert "playing" in seen
    first = visitor.rows(f"{at}rounds/1/tables/")[0]
    assert first["status"] == "finished"
    assert bool(first["placings"][0]["deals"]) == (system == "duplicate")
    assert bool(visitor.rows(f"{at}bracket/")) == ("knockout" in system or "playoff" in system)
