from typing import Any

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView
from rest_framework.routers import SimpleRouter

import accounts.notice_views
import games.urls
import gorbclub.door.views
import gorbclub.own_data.views
import tournaments.calendar_views
import tournaments.ratings.views
import tournaments.real_cards.views
import tournaments.seasons.views
import tournaments.urls
from gorbclub import api_errors, chatting, lobby, profile, script_strings, statement, watching
from realtime.consumer import NoSuchSocket
from tournaments.api import TournamentViewSet

api = SimpleRouter()
api.register("tournaments", TournamentViewSet, basename="api-tournament")

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("rules/", TemplateView.as_view(template_name="site/rules.html"), name="rules"),
    path("statement/", statement.statement, name="statement"),
    path("strings/<slug:version>/<slug:language>.js", script_strings.catalog, name="strings"),
    path("admin/lists/", include("gorbclub.lists.urls")),
    path("admin/", admin.site.urls),
    path("api/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/v1/", include(api.urls)),
    re_path("^api/(?:.*/)?$", api_errors.no_such_route),
    path("", include("accounts.urls")),
    path("", include(gorbclub.door.views)),
    path("", include(gorbclub.own_data.views)),
    path("", include(accounts.notice_views)),
    path("", include(tournaments.calendar_views)),
    path("", include(profile)),
    path("", include(watching)),
    path("", include(games.urls)),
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
