"""A pretend radio, so that the simulator can show *Phones* without touching any network."""

from collections.abc import Callable
from typing import Final

from wahoo_pi.config.settings import PhoneMode, Web
from wahoo_pi.service.network import Network
from wahoo_pi.ui.signals import NoNetwork, Reach
from wahoo_pi.web.address import OWN_WIFI_ADDRESS, own_address

_EXAMPLE_ADDRESS: Final = "192.0.2.20"


class PretendNetwork(Network):
    """If it `serves`, the page is real, and for this computer alone unless `listen` is set."""

    def __init__(self, country: str, serves: bool) -> None:
        self._country, self._serves = country, serves
        self.trouble: NoNetwork | None = None
        """A test sets this to make the network fail."""

    def switch(self, mode: PhoneMode, country: str = "") -> None:
        self._country = country or self._country

    def reach(self, mode: PhoneMode, then: Callable[[Reach], None]) -> None:
        address = own_address() if self._serves else None
        if self.trouble:
            then(Reach(trouble=self.trouble))
        elif mode is PhoneMode.HOME:
            then(Reach(address or _EXAMPLE_ADDRESS, "" if self._serves else "wahoo"))
        elif self._country:
            then(Reach(address or OWN_WIFI_ADDRESS, wifi_name="Pretend", password="notarealwifi"))
        else:
            then(Reach(trouble=NoNetwork.NO_COUNTRY))

    def address(self, web: Web, mode: PhoneMode) -> tuple[str, int] | None:
        if mode is PhoneMode.OFF or not self._serves:
            return None
        return web.listen or ("127.0.0.1", 0)
