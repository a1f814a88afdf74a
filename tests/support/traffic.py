"""What a page costs on the wire, as Chromium counts it."""

from urllib.parse import urlsplit


class Traffic:
    """Every HTTP request from now on. Playwright's own events would leave out the tab's icon."""

    def __init__(self, page):
        self._paths, self._bytes = {}, {}
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.on("Network.requestWillBeSent", self._sent)
        self.devtools.on("Network.loadingFinished", self._finished)
        self.devtools.send("Network.enable")

    def _sent(self, event):
        url = urlsplit(event["request"]["url"])
        if url.scheme != "data":
            self._paths[event["requestId"]] = url.path

    def _finished(self, event):
        self._bytes[event["requestId"]] = event["encodedDataLength"]

    @property
    def paths(self):
        return list(self._paths.values())

    @property
    def bytes(self):
        """Headers included."""
        return sum(self._bytes.get(request, 0) for request in self._paths)
