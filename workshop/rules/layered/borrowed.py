"""Wear for the systems that have none of their own, and borrow another system's SDC."""

from workshop.base.records import Record, figure
from workshop.model.suit import Suit
from workshop.rules.api.rating import Context
from workshop.rules.api.results import State
from workshop.rules.api.stats import Ruling
from workshop.rules.layered.suit import LayeredSuit


class BorrowedWearRules(Record):
    sdc_wear: bool = figure(
        "Hits wear the armor out",
        "switch",
        default=False,
        help="Damage that the armor stops comes off its Palladium SDC, outer layer first.",
    )


BORROWED_WEAR = BorrowedWearRules.form["sdc_wear"]


def borrowed_wear_ruling(about: str) -> Ruling:
    return Ruling(
        "Each layer has the SDC of its Palladium figures. At ½ and ⅓ of it, the layer's weight and its pieces' "
        "DR fall to ½ and ⅓, the DR rounded down. A piece with no Palladium figures never wears.",
        about,
    )


class BorrowedWearSuit(LayeredSuit):
    """Its curve is always drawn, but hits follow it only under the house rule."""

    def __init__(self, suit: Suit, context: Context) -> None:
        super().__init__(suit, context)
        self._wears = BorrowedWearRules.of(context.house).sdc_wear
        self.wear_switch = None if self._wears else BORROWED_WEAR
        self.caption = "This system has no wear, so the curve uses the Palladium SDC." + (
            "" if self._wears else " Hits follow it only with the house rule, which is off."
        )

    def after_stopping(self, state: State, points: int) -> State:
        """Returns the state once the armor has stopped that much damage."""
        return self.drain(state, points)[0] if self._wears else state

    def wear_hint(self) -> str:
        return "" if self._wears else f"The house rule “{BORROWED_WEAR.label}” is off."
