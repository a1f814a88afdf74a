"""Meets every app's deadlines, and gives players their time back after an outage."""
