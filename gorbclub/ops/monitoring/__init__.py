"""`/healthz` for uptime monitors, and `/metrics` for Prometheus."""
