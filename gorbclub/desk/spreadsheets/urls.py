from django.contrib import admin
from django.urls import path, re_path

from gorbclub.desk.spreadsheets import views
from gorbclub.desk.spreadsheets.writers import Format

_KIND = f"(?P<kind>{'|'.join(Format)})"
_guard = admin.site.admin_view

app_name = "spreadsheets"
urlpatterns = [
    path("import/", _guard(views.import_upload), name="import"),
    path("import/<slug:token>/", _guard(views.import_preview), name="preview"),
    re_path(f"^members/{_KIND}/$", _guard(views.export_members), name="members"),
    re_path(f"^ledger/{_KIND}/$", _guard(views.export_ledger), name="ledger"),
    re_path(
        f"^standings/(?P<pk>[0-9]{{1,18}})/{_KIND}/$",
        _guard(views.export_standings),
        name="standings",
    ),
]
