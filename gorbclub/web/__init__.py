"""The pages that draw on every app: the lobby, and "now playing"."""
