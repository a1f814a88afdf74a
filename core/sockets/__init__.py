"""WebSocket plumbing on top of Channels: the base consumers, pushes, heartbeats and limits."""
