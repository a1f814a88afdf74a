"""Load on a real club, over loopback and from a process of its own."""
