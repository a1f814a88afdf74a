"""As much of a browser as it takes to send a running server its forms."""

from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.server import TIMEOUT


class Phone:
    def __init__(self, server, session=None):
        self.port = server.port
        self.cookies = {"csrftoken": "c" * 32} | ({"sessionid": session} if session else {})

    def post(self, path, **fields):
        """The status, and where it leads."""
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "X-CSRFToken": self.cookies["csrftoken"],
            "Content-Type": "application/x-www-form-urlencoded",
        }
        answer = request(self, "POST", path, urlencode(fields), headers)
        for line in answer.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.value for name, each in SimpleCookie(line).items()}
        return answer.status, answer.headers["Location"]


def request(server, method, path, body=None, headers=None):
    line = HTTPConnection("127.0.0.1", server.port, timeout=2 * TIMEOUT)
    try:
        line.request(method, path, body, headers or {})
        answer = line.getresponse()
        answer.text = answer.read().decode()
        return answer
    finally:
        line.close()
