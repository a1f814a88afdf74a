"""A members-only club leaves all of /accounts/ open, so each page there checks access itself."""

from django.urls import include, path

from accounts import views
from accounts.avatars import views as avatar_views
from accounts.emails import views as email_views
from accounts.notices import views as notice_views
from accounts.push import views as push_views
from accounts.sign_in import views as sign_in_views
from accounts.signup import claim_views
from accounts.signup import views as signup_views

urlpatterns = [
    path("setup/<str:token>/", signup_views.set_up, name="set_up"),
    path("language/", views.choose_language, name="choose_language"),
    path("players/<int:pk>/<slug:digest>.webp", avatar_views.photo, name="photo"),
    path("notices/", notice_views.notice_list, name="notices"),
    path("notices/email/", notice_views.choices, name="notice_choices"),
    path("notices/push/", push_views.subscription),
    path("notices/push/test/", push_views.send_test),
    path("accounts/unsubscribe/<str:token>/", notice_views.unsubscribe, name="unsubscribe"),
    path("accounts/email/", email_views.email_page),
    path("accounts/email/send-code/", email_views.send_code, name="send_email_code"),
    path("accounts/email/confirm/", email_views.confirm, name="confirm_email"),
    path("accounts/email/discard/", email_views.discard, name="discard_email"),
    path("accounts/password/reset/", sign_in_views.reset_password),
    path("accounts/login/", sign_in_views.LoginView.as_view()),
    path("accounts/code/", sign_in_views.enter_code, name="link_code"),
    path("accounts/signup/", signup_views.SignupView.as_view()),
    path("accounts/invitation/<slug:code>/", signup_views.invitation_page, name="invitation"),
    path("accounts/application/", signup_views.application_page, name="application"),
    path("accounts/claim/", claim_views.claim_page, name="claim"),
    path("accounts/claim/status/", claim_views.status_page, name="claim_status"),
    path("accounts/tokens/", sign_in_views.token_list, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", sign_in_views.revoke_token, name="revoke_token"),
    path("accounts/two-step/authenticate/", sign_in_views.CodeView.as_view()),
    path("accounts/two-step/totp/activate/", sign_in_views.ActivateView.as_view()),
    path("accounts/two-step/", include("allauth.mfa.urls")),
    path("accounts/", include("allauth.account.urls")),
]
