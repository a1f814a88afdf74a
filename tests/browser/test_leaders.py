"""Seasons and ratings, on a phone."""

from playwright.sync_api import expect

from tests.scenes import season_scenes
from tests.support import pictures
from tests.support.browsing import PHONE, serious_faults


def test_the_leaders_pages_fit_a_phone_in_russian_and_an_organizer_closes_the_season(server, visit):
    club = server.stage(season_scenes.two_seasons)
    page = visit("/", club["sessions"]["Ольга"], locale="ru-RU", **PHONE)
    page.get_by_role("link", name="Лидеры").click()
    page.locator(".leaders summary").first.click()
    expect(page.locator(".leaders details[open]")).to_contain_text("Friday night")
    assert serious_faults(page) == []

    desk = f"/admin/tournaments/season/{club['open']}/change/"
    page.goto("/accounts/picture/")
    photo = {"name": "me.png", "mimeType": "image/png", "buffer": pictures.upload().read()}
    page.get_by_label("Загрузить фото").set_input_files(photo)
    expect(page.locator(".portrait img")).to_have_js_property("naturalWidth", 256)

    own = ("/accounts/settings/", "/accounts/picture/")
    for path in ("/seasons/", "/ratings/", f"/players/{club['anna']}/", *own, desk):
        page.goto(path)
        assert serious_faults(page) == [], path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path

    page.get_by_role("link", name="Закрыть сезон").click()
    page.get_by_role("button", name="Подтвердить").click()
    page.get_by_role("link", name="Таблица сезона").click()
    expect(page.locator("h1 + p")).to_contain_text("Итоги подведены")
    server.run("verify")
