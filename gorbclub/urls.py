from typing import Any

from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

import accounts.notice_views
import coach.views
import games.urls
import gorbclub.api.urls
import gorbclub.bot_label
import gorbclub.door.views
import gorbclub.own_data.views
import tournaments.calendar_views
import tournaments.ratings.views
import tournaments.real_cards.views
import tournaments.seasons.views
import tournaments.urls
from gorbclub import chatting, lobby, profile, script_strings, statement, watching
from realtime.consumer import NoSuchSocket

handler500 = "gorbclub.api.errors.server_error"

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("rules/", TemplateView.as_view(template_name="site/rules.html"), name="rules"),
    path(
        "fair-deals/", TemplateView.as_view(template_name="site/fair_deals.html"), name="fair_deals"
    ),
    path("statement/", statement.statement, name="statement"),
    path("strings/<slug:version>/<slug:language>.js", script_strings.catalog, name="strings"),
    path("admin/lists/", include("gorbclub.lists.urls")),
    path("admin/", admin.site.urls),
    path("", include(gorbclub.api.urls)),
    path("", include("accounts.urls")),
    path("", include(gorbclub.door.views)),
    path("", include(gorbclub.own_data.views)),
    path("", include(gorbclub.bot_label)),
    path("", include(accounts.notice_views)),
    path("", include(tournaments.calendar_views)),
    path("", include(profile)),
    path("", include(watching)),
    path("", include(games.urls)),
    path("", include(coach.views)),
    path("", include(tournaments.urls)),
    path("", include(tournaments.real_cards.views)),
    path("", include(tournaments.seasons.views)),
    path("", include(tournaments.ratings.views)),
]

socket_patterns: list[Any] = [
    *games.urls.socket_patterns,
    *tournaments.urls.socket_patterns,
    *chatting.socket_patterns,
    *watching.socket_patterns,
    lobby.LobbyConsumer.at("ws/lobby/"),
    NoSuchSocket.at("<path:_anything>"),
    NoSuchSocket.at(""),
]
