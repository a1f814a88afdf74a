from typing import Any

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import TemplateView
from rest_framework.routers import SimpleRouter

import games.urls
import tournaments.ratings.views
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
    path("admin/", admin.site.urls),
    path("api/v1/", include(api.urls)),
    re_path("^api/(?:.*/)?$", api_errors.no_such_route),
    path("", include("accounts.urls")),
    path("", include(profile)),
    path("", include(watching)),
    path("", include(games.urls)),
    path("", include(tournaments.urls)),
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
