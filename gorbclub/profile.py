from django.urls import path
from django.views.generic import RedirectView

urlpatterns = [path("players/<int:pk>/", RedirectView.as_view(url="/"), name="profile")]
