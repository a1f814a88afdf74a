from django.urls import path

from tournaments.chat_room import TournamentChatConsumer
from tournaments.in_person.scoring import confirm, dispute
from tournaments.in_person.views import answer, printout, result
from tournaments.pages import consumers, views
from tournaments.pages.consumers import MiniaturesConsumer
from tournaments.ratings.views import rating_list
from tournaments.rulings.views import call_the_organizer
from tournaments.schedule.views import event_file, feed, own_feed, subscribe
from tournaments.seasons.views import leaderboard

_version = "matches/<int:pk>/result/<int:seen>"
_print = "tournaments/<int:pk>/print"

urlpatterns = [
    path("tournaments/", views.tournament_list, name="tournaments"),
    path("tournaments/reminders/", views.reminders, name="reminders"),
    path("tournaments/reminders/besides/<int:besides>/", views.reminders, name="reminders"),
    path("tournaments/reminders/at-table/", views.table_reminders, name="table_reminders"),
    path("tournaments/<int:pk>/", views.tournament_detail, name="tournament"),
    path("tournaments/<int:pk>/projector/", views.tournament_projector, name="projector"),
    path("tournaments/<int:pk>/join/", views.join, name="tournament_join"),
    path("tournaments/<int:pk>/withdraw/", views.withdraw, name="tournament_withdraw"),
    path("tournaments/<int:pk>/retire/", views.retire, name="tournament_retire"),
    path("tournaments/<int:pk>/check-in/", views.check_in, name="tournament_check_in"),
    path("tournaments/<int:pk>/call/", call_the_organizer, name="tournament_call"),
    path("tournaments/<int:pk>/back/", views.come_back, name="tournament_come_back"),
    path("tournaments/<int:pk>/calendar.ics", event_file, name="tournament_calendar"),
    path(f"{_print}/tables/", printout, {"sheet": "tables"}, name="print_tables"),
    path(f"{_print}/names/", printout, {"sheet": "names"}, name="print_names"),
    path(f"{_print}/scores/", printout, {"sheet": "scores"}, name="print_scores"),
    path("matches/<int:pk>/result/", result, name="match_result"),
    path(f"{_version}/confirm/", answer, {"action": confirm}, name="match_confirm"),
    path(f"{_version}/dispute/", answer, {"action": dispute}, name="match_dispute"),
    path("calendar/", subscribe, name="calendar"),
    path("calendar.ics", feed, name="feed"),
    # Under accounts/, which a members-only club leaves open.
    path("accounts/calendar/<str:token>.ics", own_feed, name="own_feed"),
    path("ratings/", rating_list, name="ratings"),
    path("seasons/", leaderboard, name="seasons"),
    path("seasons/<int:pk>/", leaderboard, name="season"),
]

socket_patterns = [
    consumers.TournamentConsumer.as_route("ws/tournaments/<int:pk>/"),
    MiniaturesConsumer.as_route("ws/tournaments/<int:pk>/tables/"),
    TournamentChatConsumer.as_route("ws/tournaments/<int:address>/chat/"),
]
