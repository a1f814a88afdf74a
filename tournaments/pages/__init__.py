"""What a tournament's page draws, all of it from one snapshot."""
