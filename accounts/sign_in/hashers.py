"""How passwords are stored."""

from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth import hashers

MAX_CONCURRENT_HASHES = 2

# Every request has a thread of its own, and the allocator keeps what each thread has used. In a
# pool of their own, hashes take the memory of two however many people sign in.
_threads = ThreadPoolExecutor(MAX_CONCURRENT_HASHES, thread_name_prefix="passwords")


class Argon2Hasher(hashers.Argon2PasswordHasher):
    """Argon2id as OWASP advises it. Django's own settings take 100 MB and eight threads a hash."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _threads.submit(super().encode, password, salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        return _threads.submit(super().verify, password, encoded).result()
