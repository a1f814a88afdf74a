from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments import overview


def lobby(request: HttpRequest) -> HttpResponse:
    context = {"calendar": overview.on_the_calendar()[:6], "past": overview.past()[:3]}
    return render(request, "site/lobby.html", context)
