from django.urls import include, path

from accounts import joining, token_views, views

urlpatterns = [
    path("setup/<str:token>/", views.set_up, name="set_up"),
    path("language/", views.choose_language, name="choose_language"),
    path("accounts/password/reset/", views.reset_password),
    path("accounts/login/", views.LoginView.as_view()),
    path("accounts/signup/", views.SignupView.as_view()),
    path("accounts/invitation/<slug:code>/", joining.invitation_page, name="invitation"),
    path("accounts/application/", joining.application_page, name="application"),
    path("", include(token_views)),
    path("accounts/two-step/", include("accounts.second_factor_views")),
    path("accounts/", include("allauth.account.urls")),
]
