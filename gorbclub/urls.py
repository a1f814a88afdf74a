"""Every URL of the site, the API and the sockets."""

from typing import Any

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import TemplateView

import games.urls
import tournaments.urls
from core.api.views import NoSuchRouteView, SchemaView
from core.sockets.consumer import NotFoundConsumer
from gorbclub.desk.check_in.views import confirm, sign_in, take_back
from gorbclub.desk.members.views import (
    account_settings,
    change_name,
    change_picture,
    close_account,
    declare_bot,
    download_data,
)
from gorbclub.desk.merging.views import agree_to_merge
from gorbclub.ops.server_check.views import check_page
from gorbclub.web import about, members, views
from gorbclub.web.lobby import LobbyConsumer
from gorbclub.web.lobby_chat import LobbyChatConsumer
from gorbclub.web.now_playing import NowPlayingConsumer
from gorbclub.web.profiles.views import luck_panel, profile
from gorbclub.web.statements.views import statement
from gorbclub.web.tables.consumers import TablePageConsumer

handler500 = "core.api.errors.server_error"

api_patterns = [
    path("", include("accounts.api.urls")),
    path("", include("chat.api")),
    path("", include("games.api.urls")),
    path("", include("coach.api")),
    path("", include("tournaments.api.urls")),
    path("", include("gorbclub.web.api.urls")),
]

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("rules/", views.rules, name="rules"),
    path(
        "fair-deals/", TemplateView.as_view(template_name="site/fair_deals.html"), name="fair_deals"
    ),
    path("watch/", views.watch, name="watch"),
    path("news/", about.news, name="news"),
    path("members/", members.member_list, name="members"),
    path("hall-of-fame/", views.hall_of_fame, name="hall_of_fame"),
    path("logo/<slug:digest>.webp", about.logo, {"copy": "full"}, name="logo"),
    path("logo/<slug:digest>/badge.webp", about.logo, {"copy": "badge"}, name="logo_badge"),
    path("", include("gorbclub.web.app.urls")),
    path("", include("gorbclub.web.previews.urls")),
    path("players/<int:pk>/", profile, name="profile"),
    path("luck/", luck_panel, name="luck"),
    path("statement/", statement, name="statement"),
    path("accounts/link/<slug:token>/", sign_in, name="sign_in_link"),
    path("accounts/vouch/<slug:digest>/", confirm, name="confirm_link"),
    path("accounts/take-back/", take_back, name="take_back"),
    path("accounts/settings/", account_settings, name="settings"),
    path("accounts/picture/", change_picture, name="change_picture"),
    path("accounts/name/", change_name, name="change_name"),
    path("accounts/data/", download_data, name="download_data"),
    path("accounts/close/", close_account, name="close_account"),
    path("accounts/merge/", agree_to_merge, name="agree_to_merge"),
    path("accounts/bot/", declare_bot, name="declare_bot"),
    path("strings/<slug:version>/<slug:language>.js", views.javascript_catalog, name="strings"),
    path("admin/lists/", include("gorbclub.desk.spreadsheets.urls")),
    path("admin/check/", admin.site.admin_view(check_page), name="server_check"),
    path("admin/", admin.site.urls),
    path("api/schema/", SchemaView.as_view(), name="api-schema"),
    path("api/docs/", TemplateView.as_view(template_name="site/api.html"), name="api-docs"),
    path("api/v1/", include(api_patterns)),
    re_path("^api/", NoSuchRouteView.as_view()),
    path("", include("accounts.urls")),
    path("", include("coach.urls")),
    path("", include(games.urls)),
    path("", include("gorbclub.web.tables.urls")),  # after games, so that tables/new/ matches first
    path("", include(tournaments.urls)),
]

socket_patterns: list[Any] = [
    *games.urls.socket_patterns,
    *tournaments.urls.socket_patterns,
    TablePageConsumer.as_route("ws/tables/<slug:code>/page/"),
    LobbyConsumer.as_route("ws/lobby/"),
    LobbyChatConsumer.as_route("ws/lobby/chat/"),
    NowPlayingConsumer.as_route("ws/watch/"),
    NotFoundConsumer.as_route("<path:_anything>"),
    NotFoundConsumer.as_route(""),
]
