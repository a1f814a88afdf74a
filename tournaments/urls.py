from django.urls import path

from tournaments import consumers, projector, views
from tournaments.rulings.views import call_the_organizer

urlpatterns = [
    path("tournaments/", views.tournament_list, name="tournaments"),
    path("tournaments/reminders/", views.reminders, name="reminders"),
    path("tournaments/reminders/besides/<int:besides>/", views.reminders, name="reminders"),
    path("tournaments/<int:pk>/", views.tournament_detail, name="tournament"),
    path("tournaments/<int:pk>/projector/", projector.projector, name="projector"),
    path("tournaments/<int:pk>/join/", views.join, name="tournament_join"),
    path("tournaments/<int:pk>/withdraw/", views.withdraw, name="tournament_withdraw"),
    path("tournaments/<int:pk>/retire/", views.retire, name="tournament_retire"),
    path("tournaments/<int:pk>/check-in/", views.check_in, name="tournament_check_in"),
    path("tournaments/<int:pk>/call/", call_the_organizer, name="tournament_call"),
    path("tournaments/<int:pk>/back/", views.come_back, name="tournament_come_back"),
]

socket_patterns = [
    consumers.TournamentConsumer.at("ws/tournaments/<int:pk>/"),
]
