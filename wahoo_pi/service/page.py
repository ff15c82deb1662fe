"""Keeps the web page and the network in step with what is chosen under *Phones*."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from wahoo_pi.config.settings import PhoneMode, Settings
from wahoo_pi.service.network import Network
from wahoo_pi.service.phones import Phones
from wahoo_pi.ui.signals import Connect, Input, Job, NoNetwork, Reach, Snapshot, WebAddress
from wahoo_pi.web.address import is_every_address, page_address, page_url
from wahoo_pi.web.server import WebView


class Page:
    """It lives on the loop's thread. `post` hands it an input or a job from any other."""

    def __init__(
        self,
        settings: Settings,
        network: Network,
        phones: Phones,
        post: Callable[[Input | Job], None],
    ) -> None:
        self._settings, self._network, self._phones, self._post = settings, network, phones, post
        self._view: WebView | None = None
        self._open_for: tuple[PhoneMode, bool] | None = None
        self._asked: Connect | None = None

    def follow(self, chosen: PhoneMode | None, snapshot: Callable[[], Snapshot]) -> None:
        """Show the latest state on the page, after opening or closing it to suit the choice."""
        if self._reopen(chosen):
            self._network.switch(self._settings.web.mode(chosen))
        if self._view:
            self._view.publish(snapshot())

    def connect(self, request: Connect) -> None:
        """Begin to bring the network up. A WebAddress will say how that went."""
        mode = self._settings.web.mode(request.chosen)
        if self._view and self._view.has_failed:
            self._open_for = None  # Choosing again is how the owner tries again.
        self._reopen(request.chosen)
        self._network.switch(mode, request.country)
        self._asked = request
        self._network.reach(
            mode, lambda reach: self._post(Job(partial(self._tell, request, reach)))
        )

    def paired_link(self) -> str | None:
        """Return an address that pairs whoever opens it, for the simulator."""
        url = self._view.url(wait=True) if self._view else None
        return self._phones.paired_link(url) if url else None

    def close(self) -> None:
        if self._view:
            self._view.close()
            self._view = None

    def _reopen(self, chosen: PhoneMode | None) -> bool:
        """Return whether the choice differs from the one that the page was open for."""
        web = self._settings.web
        mode, pairs = web.mode(chosen), web.pairs(chosen)
        if (mode, pairs) == self._open_for:
            return False
        self.close()
        self._open_for = mode, pairs
        if address := self._network.address(web, mode):
            box = self._phones if pairs else None
            self._view = WebView(
                address, self._settings, box=box, opener=self._network.opener(web, mode)
            )
            self._view.start()
            with suppress(ImportError):  # It is optional, and the QR code would wait for it.
                import segno  # noqa: F401
        return True

    def _tell(self, request: Connect, reach: Reach) -> None:
        if request is not self._asked:  # A later choice has taken its place.
            return
        web, view = self._settings.web, self._view
        host, port = (view and view.bound()) or page_address(web, web.mode(request.chosen))
        by_name = ""
        if is_every_address(host):
            host = reach.address
            by_name = reach.host_name and page_url(f"{reach.host_name.split('.')[0]}.local", port)
        if not reach.trouble and not host:
            reach = Reach(trouble=NoNetwork.NOT_SET)
        elif not reach.trouble and view and view.has_failed:
            reach = Reach(trouble=NoNetwork.NO_PAGE)
        code = self._phones.new_code() if web.pairs(request.chosen) else ""
        self._post(WebAddress(reach, page_url(host, port), by_name, code))
