"""Draws a rated suit as a figure. Whatever shows a doll comes through here."""

from collections.abc import Callable, Collection
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from workshop.model.body import Body, slot_label
from workshop.model.ids import Id
from workshop.model.items import Role
from workshop.model.piece import Piece
from workshop.model.suit import Suit
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.results import State
from workshop_ui.doll.art.anatomy import DRAWN_BODIES, Anatomy, drawn_anatomy
from workshop_ui.doll.art.build import built
from workshop_ui.doll.art.cache import FigureCache
from workshop_ui.doll.art.diagram import Plate, diagram
from workshop_ui.doll.art.parts import DrawnLayer, DrawnWard, Figure
from workshop_ui.doll.art.vector import paint_figure

_SHARED = FigureCache()


def draw_doll(painter: QPainter, rect: QRectF, rated: RatedSuit, state: State | None = None) -> None:
    """Paints the suit on screen, centred in `rect`, by default with its present wear."""
    _SHARED.paint(painter, rect, figure_of(rated, state))


def draw_vector_doll(
    painter: QPainter, rect: QRectF, rated: RatedSuit, state: State | None = None, *, ink: bool = False
) -> None:
    """Paints the suit as paths, for PDF and SVG. With `ink`, it has only white fills and dark lines."""
    paint_figure(painter, rect, figure_of(rated, state), ink=ink)


def doll_size(suit: Suit) -> QSizeF:
    """Returns the size that the suit's wearer is drawn at before it is scaled, and so its proportions."""
    return QSizeF(wearers_anatomy(suit).size)


@lru_cache(maxsize=64)
def anatomy_of(body: Body) -> Anatomy:
    """Returns the art that the body names, if that has all of its slots, or else a diagram."""
    art = (body.art or body.name).strip().lower()
    if art in DRAWN_BODIES and body.slot.keys() <= drawn_anatomy(art).slots.keys():
        return drawn_anatomy(art)
    return diagram(tuple(Plate(slot.name, slot_label(slot.name), float(slot.share), slot.limb) for slot in body.slots))


@lru_cache(maxsize=64)
def extremities(body: Body) -> dict[str, tuple[str, ...]]:
    """Returns the slots with no share that are drawn as part of other slots, such as the hands, with those slots."""
    places = anatomy_of(body).slots
    limbs = {
        slot: tuple(limb for limb in body.main_slots if set(places[limb]) & set(places[slot]))
        for slot, share in body.shares.items()
        if not share
    }
    return {slot: found for slot, found in limbs.items() if found}


def follows_limbs(suit: Suit, slot: str) -> bool:
    """Tells whether a slot is an extremity that is bare, or dressed like one of its limbs."""
    limbs = extremities(suit.body).get(slot, ())
    names = {piece.name for piece in suit.stacks[slot]}
    return any(names <= {piece.name for piece in suit.stacks[limb]} for limb in limbs)


def shown_slots(rated: RatedSuit) -> list[str]:
    """Returns the slots that the doll shows apart. Hands and feet that are not counted follow their limbs."""
    return [slot for slot in rated.body.slot if slot in rated.stacks or not follows_limbs(rated.suit, slot)]


def wearers_anatomy(suit: Suit) -> Anatomy:
    """Returns the body's art, built to the wearer's own size. A diagram has no build."""
    anatomy = anatomy_of(suit.body)
    return built(anatomy, float(suit.fit.size / suit.body.size)) if anatomy.roots else anatomy


def figure_of(
    rated: RatedSuit,
    state: State | None = None,
    *,
    tint: Callable[[Piece, str], str] | None = None,
    ghosts: Collection[Id] = (),
) -> Figure:
    """`ghosts` are previewed pieces. A piece that the system cannot rate is drawn as a ghost too."""
    suit, wear = rated.suit, rated.state if state is None else state

    def layer(piece: Piece, slot: str | None = None) -> DrawnLayer:
        look, finish, ghost = piece.armor.look, piece.armor.basics.get("finish") or None, piece.id in ghosts
        if slot and slot not in rated.stacks:
            return DrawnLayer(look, ghost=ghost, finish=finish)
        if not rated.rates(piece):
            return DrawnLayer(look, ghost=True, finish=finish)
        stage, half = rated.condition(wear, piece, slot).stage, bool(slot) and rated.is_half(piece)
        return DrawnLayer(look, stage, half, ghost, tint(piece, slot) if tint and slot else None, finish)

    skin, shield, weapon = map(suit.equipped, (Role.NATURAL, Role.SHIELD, Role.WEAPON))
    return Figure(
        wearers_anatomy(suit),
        {slot: tuple(layer(piece, slot) for piece in suit.stacks[slot]) for slot in shown_slots(rated)},
        DrawnLayer(skin.armor.look, layer(skin).stage, finish=layer(skin).finish) if skin else DrawnLayer(),
        (shield.type.name, layer(shield)) if shield else None,
        weapon.type.name if weapon else "",
        tuple(DrawnWard(rated.condition(wear, ward).left, layer(ward).finish) for ward in suit.by_role[Role.WARD]),
    )
