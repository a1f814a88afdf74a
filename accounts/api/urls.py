"""This app's routes under /api/v1/."""

from django.urls import path

from accounts.api import views

urlpatterns = [
    path("me/notices/", views.NoticesView.as_view()),
    path("me/notices/read/", views.MarkReadView.as_view()),
]
