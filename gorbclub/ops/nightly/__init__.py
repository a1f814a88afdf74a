"""What the club does by itself once a day: it tidies up, verifies its books and takes a backup."""
