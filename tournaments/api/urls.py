"""This app's routes under /api/v1/."""

from django.urls import include, path

from chat.api import room_urls
from tournaments.api import (
    calendar,
    entries,
    in_person,
    ratings,
    rounds,
    seasons,
    stakes,
    standings,
    story,
    tournaments,
)
from tournaments.chat_room import TOURNAMENT_ROOM_POLICY

urlpatterns = [
    path("tournaments/", tournaments.TournamentsView.as_view()),
    path("tournaments/<int:pk>/", tournaments.TournamentView.as_view()),
    path("tournaments/<int:pk>/entrants/", tournaments.EntrantsView.as_view()),
    path("tournaments/<int:pk>/waiting-list/", tournaments.WaitingListView.as_view()),
    path("tournaments/<int:pk>/announcements/", tournaments.AnnouncementsView.as_view()),
    path("tournaments/<int:pk>/standings/", standings.StandingsView.as_view()),
    path("tournaments/<int:pk>/story/", story.StoryView.as_view()),
    path("tournaments/<int:pk>/rulings/", standings.RulingsView.as_view()),
    path("tournaments/<int:pk>/rounds/", rounds.RoundsView.as_view()),
    path("tournaments/<int:pk>/rounds/<int:number>/tables/", rounds.RoundTablesView.as_view()),
    path("tournaments/<int:pk>/bracket/", rounds.BracketView.as_view()),
    path("tournaments/<int:pk>/entry/", entries.EntryView.as_view()),
    path("tournaments/<int:pk>/join/", entries.JoinView.as_view()),
    path("tournaments/<int:pk>/withdraw/", entries.WithdrawView.as_view()),
    path("tournaments/<int:pk>/check-in/", entries.CheckInView.as_view()),
    path("tournaments/<int:pk>/retire/", entries.RetireView.as_view()),
    path("tournaments/<int:pk>/back/", entries.ComeBackView.as_view()),
    path("tournaments/<int:pk>/call/", entries.CallView.as_view()),
    path("matches/<int:pk>/", in_person.MatchView.as_view()),
    path("matches/<int:pk>/result/", in_person.ResultView.as_view()),
    path("matches/<int:pk>/result/<int:scorecard_id>/confirm/", in_person.ConfirmView.as_view()),
    path("matches/<int:pk>/result/<int:scorecard_id>/dispute/", in_person.DisputeView.as_view()),
    path("tables/<slug:code>/stakes/", stakes.StakesView.as_view()),
    path("ratings/", ratings.RatingsView.as_view()),
    path("seasons/", seasons.SeasonsView.as_view()),
    path("seasons/<int:pk>/", seasons.SeasonView.as_view()),
    path("seasons/<int:pk>/standings/", seasons.SeasonStandingsView.as_view()),
    path("tournaments/<int:pk>/chat/", include(room_urls(TOURNAMENT_ROOM_POLICY))),
    path("me/calendar/", calendar.CalendarView.as_view()),
]
