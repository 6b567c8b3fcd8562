"""The Palladium shield and wards, whose SDC is tracked beside the layers'."""

from typing import NamedTuple

from workshop.base.frozen import Figures
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.curve import CurveTrack
from workshop.rules.api.rating import Context, Part
from workshop.rules.api.results import NEW, Condition, State, Track, condition_of
from workshop.rules.layered.layer import LayerPart, SdcWear
from workshop.rules.layered.suit import LayeredSuit
from workshop.rules.palladium.figures import HouseRules, NaturalArmor, Shield, Ward, WearerFigures, with_palladium_sdc
from workshop.rules.palladium.system import SYSTEM


class GearTrack(NamedTuple):
    """A shield or a ward."""

    position: int
    """Where its SDC stands in a State."""
    piece: Piece
    full: int
    rating: int
    """A shield's parry bonus, or a ward's AR."""


class PalladiumGear(LayeredSuit):
    """Its State is the SDC left in each layer, then in the shield, then in each ward."""

    system = SYSTEM

    def __init__(self, suit: Suit, context: Context) -> None:
        super().__init__(suit, context)
        self.house = HouseRules.of(context.house)
        self.wearer = WearerFigures.of(context.wearer_figures)
        self.natural_ar = sum(NaturalArmor.of(self.block(piece)).ar for piece in self.gear[Role.NATURAL])
        self.gear_tracks: list[GearTrack] = []
        self.shield = next((self._track(piece, self.block(piece)) for piece in self.gear[Role.SHIELD]), None)
        self.wards = [self._track(piece, self.block(piece)) for piece in self.gear[Role.WARD]]

    def _track(self, piece: Piece, block: Figures) -> GearTrack:
        """Adds a shield or a ward to the state."""
        figures = Shield.of(block) if piece.role is Role.SHIELD else Ward.of(block)
        track = GearTrack(
            len(self.state), piece, figures.sdc, figures.parry if isinstance(figures, Shield) else figures.ar
        )
        self.state += (max(0, track.full - int(SdcWear.of(piece.wear_under(SYSTEM.id)).lost)),)
        self.gear_tracks.append(track)
        return track

    def with_sdc(self, part: Part) -> LayerPart | None:
        return with_palladium_sdc(part)

    def sound_shields(self, state: State) -> list[Part]:
        return self.shields if self.shield and state[self.shield.position] else []

    def tracks(self) -> list[Track]:
        ends = {Role.SHIELD: "wrecked", Role.WARD: "gone"}
        return super().tracks() + [
            Track(piece.name, full, ((0, ends[piece.role]),), role=piece.role, pieces=(piece.id,))
            for _, piece, full, _ in self.gear_tracks
        ]

    def condition(self, state: State, piece: Piece, slot: str | None = None) -> Condition:
        if piece.slots:
            return super().condition(state, piece, slot)
        tracks = (track for track in self.gear_tracks if track.piece.id == piece.id)
        return next((condition_of(state[track.position], track.full) for track in tracks), NEW)

    def apply_wear(self, state: State, at: str | None = None) -> Suit:
        return self.with_gear_wear(super().apply_wear(state, at), state)

    def with_gear_wear(self, suit: Suit, state: State) -> Suit:
        return suit.with_wear_of(
            piece.with_wear(SYSTEM.id, {"lost": full - state[position] or None})
            for position, piece, full, _ in self.gear_tracks
            if state[position] != self.state[position]
        )

    def curve_tracks(self) -> list[CurveTrack]:
        """Puts the wards before the layers, and the shield before those if the probe is parried."""
        in_front = [self.shield, *self.wards] if self.shield and self.probe.get("guard") else self.wards
        gear = [CurveTrack(position, full, piece.name, piece.role) for position, piece, full, _ in in_front]
        return gear + super().curve_tracks()
