"""Which suits Curves shows."""

from typing import NamedTuple

from workshop.analysis.curves.attacks import NamedAttack, named
from workshop.analysis.curves.curve import Compared, Curve
from workshop.analysis.curves.pictures import Lineup
from workshop.analysis.curves.pins import pinned_wearer
from workshop.base import limits
from workshop.model.campaign import Pin
from workshop.model.wearer import Wearer
from workshop.rules import rate
from workshop_ui.state.session import Session


class Shown(NamedTuple):
    pin: Pin
    wearer: Wearer
    """In the pin's outfit."""
    suit: Compared


class Pins:
    """The campaign's pins. If there are none, or on a double-click, Design's wearer is shown without being pinned."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._guest: Pin | None = None
        self._chosen: Pin | None = None
        self._styles: dict[Pin, int] = {}
        self._curves: dict[Pin, tuple[object, Curve]] = {}
        self._named: tuple[object, list[NamedAttack]] = (None, [])
        self.shown: list[Shown] = []
        self.defends = False
        """Wearers parry, block and dodge."""

    @property
    def chosen(self) -> Shown:
        """The suit whose stages are shown."""
        return next((each for each in self.shown if each.pin == self._chosen), self.shown[0])

    def choose(self, pin: Pin) -> None:
        self._chosen = pin

    def bring_in(self, pin: Pin) -> None:
        """Shows and chooses a suit, and leaves the campaign as it is."""
        self._guest = self._chosen = pin

    def add(self, pin: Pin) -> None:
        self._set([*(each.pin for each in self.shown), pin])

    def remove(self, pin: Pin) -> None:
        if pin == self._guest and pin not in self._session.campaign.pins:
            self._guest = None
            self._session.refresh()
        else:
            self._set([each.pin for each in self.shown if each.pin != pin])

    def _set(self, pins: list[Pin]) -> None:
        self._guest = None
        self._session.set_pins(dict.fromkeys(pins))
        self._session.refresh()

    def update(self) -> Lineup:
        """Follows the campaign. Suits that have not changed keep their curves and their colours."""
        session = self._session
        pins = dict.fromkeys([*session.campaign.pins, *filter(None, [self._guest])])
        wearers = {pin: wearer for pin in pins if (wearer := pinned_wearer(session.campaign, pin))}
        listed = list(wearers.items()) or [(Pin(session.wearer.id), session.wearer)]
        wearers = dict(listed[: limits.PINS - 1] + listed[limits.PINS - 1 :][-1:])
        self._styles = {pin: style for pin, style in self._styles.items() if pin in wearers and len(wearers) > 1}
        for pin in wearers:
            self._styles.setdefault(pin, min(set(range(len(wearers))) - set(self._styles.values()), default=0))
        self._curves = {pin: self._curve(pin, wearer) for pin, wearer in wearers.items()}
        self.shown = [
            Shown(pin, wearer, Compared(wearer.name, self._curves[pin][1], self._styles[pin]))
            for pin, wearer in wearers.items()
        ]
        if (sources := (session.attacks, session.system, session.items.weapons)) != self._named[0]:
            self._named = sources, [named(attack, *sources[1:]) for attack in session.attacks]
        return Lineup([each.suit for each in self.shown], self.chosen.suit, self._named[1])

    def _curve(self, pin: Pin, wearer: Wearer) -> tuple[object, Curve]:
        """Returns the curve, together with all that it depends on."""
        session = self._session
        campaign = session.campaign
        sources = campaign.by_id[pin.wearer], campaign.rules, campaign.house, session.probe, self.defends
        if pin in self._curves and self._curves[pin][0] == sources:
            return self._curves[pin]
        rated = rate(campaign, wearer, session.probe)
        if self.defends:
            rated = rate(campaign, wearer, rated.defended(session.probe)[0][0])
        return sources, Curve(rated)
