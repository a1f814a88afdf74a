"""This app's routes under /api/v1/."""

from django.urls import path

from accounts.api import notices

urlpatterns = [
    path("me/notices/", notices.NoticesView.as_view()),
    path("me/notices/read/", notices.MarkReadView.as_view()),
]
