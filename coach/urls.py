from django.urls import path

from coach import views
from coach.lessons import views as lessons

urlpatterns = [
    path("learn/", lessons.learn, name="learn"),
    path("learn/<int:number>/", lessons.scenes, name="lesson_scenes"),
    path("tables/<slug:code>/hands/<int:number>/review/", views.review, name="review"),
    path("tables/<slug:code>/hint/", views.hint, name="hint"),
]
