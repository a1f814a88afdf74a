from django.contrib import admin
from django.urls import path, re_path

from gorbclub.desk.spreadsheets import export_views, import_views
from gorbclub.desk.spreadsheets.writing import Format

_KIND = f"(?P<kind>{'|'.join(Format)})"
_guard = admin.site.admin_view

app_name = "lists"
urlpatterns = [
    path("import/", _guard(import_views.choose), name="import"),
    path("import/<slug:token>/", _guard(import_views.review), name="preview"),
    re_path(f"^members/{_KIND}/$", _guard(export_views.members), name="members"),
    re_path(f"^ledger/{_KIND}/$", _guard(export_views.ledger), name="ledger"),
    re_path(
        f"^standings/(?P<pk>[0-9]{{1,18}})/{_KIND}/$",
        _guard(export_views.standings),
        name="standings",
    ),
]
