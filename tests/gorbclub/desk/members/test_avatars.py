"""Everybody has a face, and a member may choose another or send a photo."""

import hashlib
import json
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import ExifTags, Image

from accounts import membership
from accounts.avatars import discs, faces
from accounts.models import AuditEntry, Club, Photo
from core import pictures
from games.engine.changes import changing
from games.house_bots import house_bots
from gorbclub.desk.members import avatars, closure, data_export
from tests.scenes import season_scenes
from tests.support import api
from tests.support.club import casual_table, fresh, look, member, members, public_view
from tests.support.html import parse, words
from tests.support.pictures import saved, upload

pytestmark = pytest.mark.django_db

PAGE = "/accounts/picture/"


@pytest.fixture
def anna(client):
    person = member("Anna")
    client.force_login(person)
    return person


def url_of(person):
    return fresh(person.player).avatar_url


def main_channel(picture, at):
    colour = picture.convert("RGB").getpixel(at)
    return "RGB"[colour.index(max(colour))]


def test_every_face_is_drawn_and_the_sheet_is_not_stale():
    drawings = Path(finders.find(faces.DRAWINGS)).read_bytes()
    views = ElementTree.fromstring(drawings).findall("{*}view")
    assert [view.get("id") for view in views] == faces.Face.values
    with Image.open(discs.SHEET) as sheet:
        digest = hashlib.sha256(drawings).hexdigest()
        assert sheet.info["xmp"].decode() == digest, "Run scripts/draw-faces."
    fox, frog = (discs.as_disc(face, 64) for face in ("fox", "frog"))
    assert (main_channel(fox, (32, 28)), main_channel(frog, (32, 28))) == ("R", "G")
    assert (fox.getpixel((0, 0))[3], fox.getpixel((32, 32))[3]) == (0, 255)


def test_a_full_table_of_bots_has_no_face_twice():
    assert len({bot.avatar_url for bot in house_bots("greedy", 7)}) == 7


def test_a_photo_is_kept_upright_square_and_without_where_it_was_taken(client, anna):
    lying = Image.new("RGB", (900, 600), "blue")
    lying.paste("red", (0, 0, 450, 600))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.ImageDescription] = 6, "Pine Street"
    client.post(PAGE, {"photo": SimpleUploadedFile("me.jpg", saved(lying, "JPEG", exif=exif))})
    served = Client().get(url_of(anna))
    assert b"Pine Street" not in served.content
    assert "private" in served["Cache-Control"]
    photo = Image.open(BytesIO(served.content))
    assert (photo.format, photo.size) == ("WEBP", (256, 256))
    assert [main_channel(photo, (128, y)) for y in (5, 145, 250)] == ["R", "R", "B"]


def test_a_face_replaces_the_photo_whose_address_then_leads_nowhere(client, anna):
    client.post(PAGE, {"photo": upload()})
    old = url_of(anna)
    client.post(PAGE, {"face": "yaga"})
    assert url_of(anna).endswith("faces.svg#yaga")
    assert parse(client.get(PAGE)).select_one(".face-choices [aria-current]")["value"] == "yaga"
    assert (client.get(old).status_code, Photo.objects.count()) == (404, 0)


@pytest.mark.parametrize(
    ("face", "file", "says"),
    [
        ("", None, "Choose a face or a photo."),
        ("nobody", None, "Select a valid choice"),
        ("", b"<svg onload='alert(1)'/>", "SVG and PDF cannot be read"),
    ],
)
def test_a_bad_choice_is_explained_and_the_photo_stays(client, anna, face, file, says):
    avatars.change_own(anna, b"a photo")
    sent = {"face": face} | ({"photo": SimpleUploadedFile("me.png", file)} if file else {})
    assert says in words(parse(client.post(PAGE, sent)).select_one("[role=alert]"))
    assert fresh(anna.player).avatar_source() == b"a photo"


def test_too_many_changes_are_refused(client, anna, monkeypatch):
    monkeypatch.setattr(avatars, "MAX_CHANGES", (1, 600))
    client.post(PAGE, {"face": "tsar"})
    assert "too often" in client.post(PAGE, {"face": "yaga"}).text
    assert api.Caller(anna).refusal("me/", "patch", face="yaga") == "too_fast"
    assert url_of(anna).endswith("#tsar")


def test_a_members_only_club_serves_no_photo_to_a_visitor(client, anna):
    avatars.change_own(anna, b"a photo")
    Club.objects.update(members_only=True)
    assert client.get(url_of(anna)).content == b"a photo"
    assert Client().get(url_of(anna)).url.startswith("/accounts/login/")


def test_a_removed_photo_leaves_tables_and_tournaments_and_its_owner_is_told(
    desk, organizer, django_capture_on_commit_callbacks
):
    anna, boris = members(2)
    avatars.change_own(anna, b"a photo")
    old = url_of(anna)
    with django_capture_on_commit_callbacks(execute=True):  # so that the table is kept in memory
        cup, table = season_scenes.finished(anna, boris), casual_table([fresh(anna), boris])

    def shown():
        seats = api.Caller().get(f"tables/{table.code}/")["table"]["seats"]
        with changing(table.pk) as live:
            assert public_view(live)["seats"][0]["avatar"] == seats[0]["avatar"]
        return seats[0]["avatar"] == old, old in desk.get(cup.get_absolute_url()).text

    with django_capture_on_commit_callbacks(execute=True):
        assert shown() == (True, True)
    version = look(table).table.version
    with django_capture_on_commit_callbacks(execute=True):
        for _tap in range(2):
            desk.post(f"/admin/accounts/member/{anna.pk}/photo/", {"reason": "Not theirs"})
    assert shown() == (False, False)
    assert look(table).table.version == version + 1
    entry = AuditEntry.objects.get(action="photo_removed")
    assert (entry.organizer, entry.player, entry.reason) == (organizer, anna.player, "Not theirs")
    told = [each["text"] for each in api.Caller(anna).rows("me/notices/")]
    assert told.count("An organizer has removed your photo. Reason: Not theirs") == 1


def test_a_photo_is_in_a_members_data_and_is_erased_with_the_account(anna):
    avatars.change_own(anna, b"a photo")
    account = json.loads("".join(data_export.json_chunks(fresh(anna))))["account"]
    assert b64decode(account["photo_webp_base64"]) == b"a photo"
    closure.close(anna)
    assert ("faces.svg" in url_of(anna), Photo.objects.count()) == (True, 0)


def test_a_program_sets_a_face_or_a_photo(client, anna):
    caller, file = api.Caller(anna), upload().read()
    encoded = b64encode(file).decode()

    def avatar_after(**body):
        return caller.ask("patch", "me/", body).json()["player"]["avatar"]

    assert avatar_after(face="owl").endswith("#owl")
    assert client.get(avatar_after(photo=encoded)).content == pictures.as_avatar(file)
    for bad in ({"photo": "фото"}, {"photo": "AAAA"}, {"photo": encoded, "face": "owl"}):
        assert caller.refusal("me/", "patch", **bad) == "invalid"


def test_a_house_bot_is_russian_in_russian_but_keeps_its_name_in_the_api(client):
    namesake = member("Vera-bot")
    bot = house_bots("greedy", 11)[-1]
    cup = season_scenes.finished(bot, namesake)
    for path in (cup.get_absolute_url(), bot.get_absolute_url(), "/"):
        russian, english = (
            parse(client.get(path, headers={"Accept-Language": each})).main.text
            for each in ("ru", "en")
        )
        assert ("Антон-бот 2" in russian, "Anton" in russian) == (True, False)
        assert ("Anton-bot 2" in english, "Вера" in russian) == (True, False)
    shown = client.get(f"/api/v1/players/{bot.pk}/", headers={"Accept-Language": "ru"}).json()
    assert (shown["player"]["name"], shown["player"]["name_ru"]) == ("Anton-bot 2", "Антон-бот 2")


def test_nobody_can_take_a_bots_russian_name():
    wanted = ("Вера-бот", "BEPA-бот", "антон-бот 2", "Вера", "Вера-ботаник", "Маша-бот")
    assert [*filter(membership.is_taken, wanted)] == ["Вера-бот", "BEPA-бот", "антон-бот 2"]
