"""A volunteer moves a club in from a phone, with only the Russian guide to go by."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support import pictures, smtp
from tests.support.browsing import PHONE
from tests.support.server import ROOT

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")  # aiosmtpd's

GUIDE = " ".join((ROOT / "docs/organizers/guide.ru.md").read_text().split())
IN_RUSSIAN = PHONE | {"locale": "ru-RU", "timezone_id": "Europe/Moscow"}
PASSWORD = "три взятки и горб"
MEMBERS = "Имя;Фишки\nАнна;500\nБорис;300\nВера;200\nСаша;100\nАлександр;50\n"
RESULTS = (
    "Игрок;14.02.2025 Кубок зимы;21.03.2025\n"
    "Анна;1;2\nБорис;2-3;1\nВера;2-3;\nАлексанр;4;\nСаша;;3\n"
)


@pytest.fixture
def mailbox(tmp_path):
    with smtp.mail_server(tmp_path, "smtp+tls") as running:
        yield running


@pytest.fixture
def idle_server(idle_server, mailbox):
    idle_server.env["GORB_ALLOWED_PRIVATE_NETWORKS"] = "127.0.0.1"
    idle_server.env["SSL_CERT_FILE"] = mailbox.authority
    return idle_server


def named(label):
    assert f"**{label}**" in GUIDE, f"the guide does not name “{label}”"
    return label


def press(page, label, in_guide=True):
    """Press the link or button whose name is `label`, or starts with it and a colon."""
    name = re.compile(f"^{re.escape(named(label) if in_guide else label)}(\\s*:|$)", re.IGNORECASE)
    control = page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name))
    with page.expect_navigation():
        control.first.press("Enter")  # taps as quick as these would be taken for double taps


def field(page, label):
    return page.get_by_label(re.compile(f"^\\s*{re.escape(named(label))}:?\\s*$"))


def unfold(page, title):
    page.locator("summary", has_text=named(title)).click()


def open_section(desk, title):
    desk.goto("/admin/")
    unfold(desk, "Всё остальное")
    press(desk, title)


def sees(page, text):
    expect(page.locator("body")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def spreadsheet(text):
    return {"name": "клуб.csv", "mimeType": "text/csv", "buffer": text.encode("cp1251")}


def open_the_club(desk):
    desk.locator("[name=club_name]").fill("Горбуны")
    desk.get_by_label("Ваше имя").fill("Ольга")
    desk.get_by_label("Пароль").fill(PASSWORD)
    press(desk, "Открыть клуб")
    sees(desk, named("Первые шаги"))


def set_up_mail(desk, mailbox):
    address, password = (each.decode() for each in smtp.LOGIN)
    open_section(desk, "Почта")
    field(desk, "Почтовый ящик клуба").fill(address)
    field(desk, "Пароль приложения").fill(password)
    unfold(desk, "Другой сервер")
    field(desk, "SMTP-сервер").fill("127.0.0.1")
    field(desk, "Порт").fill(mailbox.url.rpartition(":")[2])
    press(desk, "Проверить и сохранить")
    sees(desk, "Почта работает")
    assert [letter["To"] for letter in mailbox.messages] == [address]
    assert password not in desk.content()


def import_members(desk):
    """Returns the group's link."""
    open_section(desk, "Импорт участников")
    field(desk, "Файл").set_input_files(spreadsheet(MEMBERS))
    press(desk, "Проверить список")
    press(desk, "Добавить 5 участников", in_guide=False)
    sees(desk, named("Ссылка для группы"))
    press(desk, "Создать ссылку")
    sees(desk, named("Поделиться"))
    return desk.locator("#link").inner_text()


def claim_names(desk, boris, vera):
    """Boris finds himself on the list. Vera overlooks it, and signs up with a stray full stop."""
    press(boris, "Борис", in_guide=False)
    press(vera, "Вступить в клуб")
    vera.locator("[name=username]").fill("Вера.")
    vera.get_by_label("Пароль").fill(PASSWORD)
    vera.get_by_label("Пароль").press("Enter")
    press(vera, "Да, это я")
    for phone in (boris, vera):
        phone.get_by_label("Пароль").fill(PASSWORD)
        press(phone, "Сохранить пароль")
        code = phone.locator(".claim-code").inner_text()
        desk.goto("/admin/")
        sees(desk, code)
        press(desk, "Принять")


def change_name(phone, name):
    phone.locator(".whoami summary").click()
    press(phone, "Настройки")
    phone.get_by_role("link", name="Имя").click()
    phone.get_by_role("textbox").fill(name)
    press(phone, "Сохранить")
    sees(phone, f"Теперь ваше имя — {name}")


def merge(desk):
    open_section(desk, "Участники")
    for name in ("Саша", "Александр"):
        desk.locator("#result_list tr", has_text=name).get_by_role("checkbox").check()
    press(desk, "Объединить двух отмеченных")
    press(desk, "Оставить другое")
    press(desk, "Объединить")
    sees(desk, "Записи объединены")


def import_results(desk):
    open_section(desk, "Прошлые результаты")
    field(desk, "Файл").set_input_files(spreadsheet(RESULTS))
    press(desk, "Проверить результаты")
    sees(desk, named("Похожие имена"))
    desk.get_by_label("Алексанр").select_option(label="Саша")
    press(desk, "Применить изменения")
    press(desk, "Сохранить результаты")
    sees(desk, named("Уже сохранено"))

    press(desk, "Ввести один вечер")
    desk.get_by_label("Дата").fill("2025-04-18")
    desk.get_by_label("Игроки, начиная с победителя").fill("Борис\nВера\nАнна")
    press(desk, "Проверить результаты")
    press(desk, "Сохранить результаты")


def score_the_season(desk):
    open_section(desk, "Прошлые результаты")
    press(desk, "Добавить сезон")
    field(desk, "Очки за места").fill("10-6-3-1")
    field(desk, "Очки за участие").fill("1")
    press(desk, "Сохранить")
    open_section(desk, "Прошлые результаты")
    press(desk, "Закрыть сезон")
    press(desk, "Подтвердить")


def set_house_rules(desk):
    open_section(desk, "Домашние правила")
    field(desk, "Побеждает взявший больше взяток").check()
    field(desk, "Горб сменившего берёт весь Банк").check()
    field(desk, "Горб побеждает с раздачи").check()
    field(desk, "Свой текст в правилах").fill("Проигравший заваривает чай.")
    press(desk, "Сохранить")


def describe_the_club(desk):
    logo = pictures.saved(Image.new("RGB", (300, 300), "firebrick"))
    open_section(desk, "О клубе")
    field(desk, "Логотип").set_input_files(
        {"name": "герб.png", "mimeType": "image/png", "buffer": logo}
    )
    field(desk, "Описание").fill("Играем в Горб с 2021 года.")
    field(desk, "Где играем").fill("Библиотека на Садовой, по пятницам")
    field(desk, "Контакты").fill("https://example.org/chat")
    press(desk, "Сохранить")
    open_section(desk, "Новости")
    press(desk, "Добавить новость")
    desk.get_by_label("Текст").fill("Мы переехали на свой сайт!")
    press(desk, "Опубликовать новость")


def schedule_an_evening(desk):
    open_section(desk, "Назначить турнир")
    desk.get_by_role("link", name=named("Быстрый кубок")).click()
    desk.wait_for_url("**/?preset=*")
    unfold(desk, "Остальные настройки")
    unfold(desk, "Ставка и стек")
    field(desk, "Ставка").fill("10-20-40")
    unfold(desk, "Призы")
    field(desk, "При равных очках игроки делят место и приз").check()
    unfold(desk, "Сезон и рейтинг")
    field(desk, "Коэффициент в сезоне").fill("2")
    press(desk, "Сохранить")


def test_a_club_moves_in_by_the_russian_guide(server, visit, mailbox):
    desk = visit(server.set_up_path, **IN_RUSSIAN)
    open_the_club(desk)
    set_up_mail(desk, mailbox)
    link = import_members(desk)
    boris, vera = visit(link, **IN_RUSSIAN), visit(link, **IN_RUSSIAN)
    claim_names(desk, boris, vera)
    merge(desk)
    # Their waiting pages have let them in by themselves, to the chips on the list.
    expect(boris.locator("#wallet")).to_contain_text("300")
    expect(vera.locator("#wallet")).to_contain_text("200")
    change_name(boris, "Боря")
    import_results(desk)
    score_the_season(desk)
    set_house_rules(desk)
    describe_the_club(desk)
    schedule_an_evening(desk)

    open_section(desk, "Проверка сервера")
    sees(desk, "Обновления в реальном времени доходят")
    sees(desk, "Почта включена")
    sees(desk, "без HTTPS")  # which is true of this club
    desk.goto("/admin/")
    expect(desk.get_by_text("Первые шаги")).to_have_count(0)

    vera.goto("/")
    sees(vera, "Мы переехали на свой сайт!")
    expect(vera.get_by_role("link", name="example.org/chat")).to_be_visible()
    expect(vera.locator(".masthead .logo")).to_be_visible()
    vera.get_by_role("link", name="Быстрый кубок").first.click()
    sees(vera, "40 (с тура 3)")
    press(vera, "Правила")
    sees(vera, "Проигравший заваривает чай.")
    sees(vera, "забирает весь Банк")
    press(vera, "Лидеры")
    # Under his old name, Boris shared 6 + 3 with Vera, won twice, and came three times.
    sees(vera, re.compile(r"Боря\D+27,5"))
    press(vera, "Зал славы")
    sees(vera, re.compile("Чемпионы.*Боря", re.DOTALL))
    assert "All agree" in server.run("verify").stdout
