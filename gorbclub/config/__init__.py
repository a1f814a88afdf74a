"""What is read before Django is set up. Nothing here imports an app."""
