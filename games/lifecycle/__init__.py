"""What happens around the hands: opening a table, seating players, dealing on and closing."""
