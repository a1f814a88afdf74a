"""`gorbclub simulate`: the real services, on a throwaway database and a simulated clock."""
