from django.urls import include, path

from accounts import views

urlpatterns = [
    path("setup/<str:token>/", views.set_up, name="set_up"),
    path("language/", views.choose_language, name="choose_language"),
    path("accounts/password/reset/", views.reset_password),
    path("accounts/", include("allauth.account.urls")),
]
