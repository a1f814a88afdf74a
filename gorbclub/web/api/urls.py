from django.urls import include, path, re_path
from django.views.generic import TemplateView

from accounts.api.base import NoSuchRouteView
from chat import api
from coach import api as coach
from core.api.views import SchemaView
from games.api import commands, hands, tables
from gorbclub.web.api import club, me, players
from tournaments.api import entries, in_person, ratings, rounds, seasons, standings, tournaments

_PARTS = (
    me,
    tournaments,
    standings,
    entries,
    rounds,
    in_person,
    tables,
    commands,
    hands,
    coach,
    api,
    club,
    players,
    ratings,
    seasons,
)

urlpatterns = [
    path("api/schema/", SchemaView.as_view(), name="api-schema"),
    path("api/docs/", TemplateView.as_view(template_name="site/api.html"), name="api-docs"),
    *(path("api/v1/", include(part)) for part in _PARTS),
    re_path("^api/", NoSuchRouteView.as_view()),
]
