"""A table's page and its replays, which draw on games, tournaments, the coach and chat."""
