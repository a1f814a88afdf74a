"""Members' email addresses, and the queueing and sending of every email."""
