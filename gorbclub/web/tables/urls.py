from django.urls import path

from gorbclub.web.tables import following, views

urlpatterns = [
    path("tables/<slug:code>/", views.table, name="table"),
    path("tables/<slug:code>/follow/", following.follow, name="follow"),
    path("tables/<slug:code>/follow/latest/", following.latest, name="latest_hand"),
    path("tables/<slug:code>/stakes/", following.stakes, name="stakes"),
    path("tables/<slug:code>/hands/", views.hands, name="hands"),
    path("tables/<slug:code>/hands/<int:number>/", views.replay, name="replay"),
    path("tables/<slug:code>/hands/<int:number>/record/", views.record, name="hand_record"),
]
