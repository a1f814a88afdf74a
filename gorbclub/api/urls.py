from django.urls import include, path, re_path
from django.views.generic import TemplateView

from gorbclub.api import (
    chat,
    club,
    coach,
    entries,
    hands,
    me,
    players,
    ratings,
    real_cards,
    rounds,
    seasons,
    standings,
    table_commands,
    tables,
    tournaments,
)
from gorbclub.api.schema_view import SchemaView
from gorbclub.api.views import NoSuchRouteView

_PARTS = (
    me,
    tournaments,
    standings,
    entries,
    rounds,
    real_cards,
    tables,
    table_commands,
    hands,
    coach,
    chat,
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
