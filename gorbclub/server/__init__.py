"""`gorbclub serve`: Daphne, a Celery worker and beat in one process."""
