"""Meeting every app's deadlines, and giving time back after an outage."""
