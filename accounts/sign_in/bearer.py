"""`Authorization: Bearer` on the API. No page reads it, so a token never opens the admin."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.middleware import GetResponse
from accounts.models import Member, Token
from accounts.sign_in import tokens
from core.errors import Refusal


def token_auth_middleware(get_response: GetResponse) -> GetResponse:
    """Check the token before DRF, since the locale and members-only middleware need the member."""

    def middleware(request: HttpRequest) -> HttpResponse:
        secret = tokens.secret_in(request.headers.get("Authorization", ""))
        if secret is None or not request.path_info.startswith("/api/"):
            return get_response(request)
        token = tokens.use(secret)
        if token is None:
            refusal = Refusal("bad_token", _("That token is wrong or was revoked."))
            challenge = {"WWW-Authenticate": 'Bearer error="invalid_token"'}
            return JsonResponse(refusal.as_json(), status=401, headers=challenge)
        request.user = token.member
        vars(request)["token"] = token
        return get_response(request)

    return middleware


class BearerAuthentication(BaseAuthentication):
    """Gives DRF the middleware's result. Browsers never add a token, so there is no CSRF check."""

    def authenticate(self, request: Request) -> tuple[Member, Token] | None:
        token: Token | None = getattr(request, "token", None)
        return (token.member, token) if token else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
