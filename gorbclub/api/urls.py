from django.urls import include, path, re_path
from django.views.generic import TemplateView

from gorbclub.api import (
    coaching,
    entries,
    events,
    hands,
    leaders,
    me,
    play,
    players,
    real_cards,
    rounds,
    tables,
    talk,
)
from gorbclub.api.doors import NoSuchRoute
from gorbclub.api.schema_view import SchemaView

_PARTS = (
    me,
    events,
    entries,
    rounds,
    real_cards,
    tables,
    play,
    hands,
    coaching,
    talk,
    players,
    leaders,
)

urlpatterns = [
    path("api/schema/", SchemaView.as_view(), name="api-schema"),
    path("api/docs/", TemplateView.as_view(template_name="site/api.html"), name="api-docs"),
    *(path("api/v1/", include(part)) for part in _PARTS),
    re_path("^api/", NoSuchRoute.as_view()),
]
