from django.urls import path

from coach import views

urlpatterns = [
    path("tables/<slug:code>/hands/<int:number>/review/", views.review, name="review"),
    path("tables/<slug:code>/hint/", views.hint, name="hint"),
]
