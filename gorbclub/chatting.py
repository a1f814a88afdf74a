urlpatterns: list = []
socket_patterns: list = []
