from django.urls import path

from gorbclub.web.previews.views import picture

_PATHS = {
    # Under app/, which a members-only club leaves open.
    "club": "app/preview.jpg",
    "invitation": "app/invitation.jpg",
    "tournament": "tournaments/<int:pk>/preview.jpg",
    "table": "tables/<slug:code>/preview.jpg",
    "replay": "tables/<slug:code>/hands/<int:number>/preview.jpg",
    "profile": "players/<int:pk>/preview.jpg",
}

urlpatterns = [
    path(route, picture, {"subject": subject}, name=f"{subject}_preview")
    for subject, route in _PATHS.items()
]
