"""Correcting a logged hit.

The later hits that it affects are replayed twice, as they were and as they now are. The difference between the two is
then added to each piece wherever it is now, so repairs, gifts and changes by hand in between all stand.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from workshop.base.errors import UserError
from workshop.base.frozen import EMPTY, Figures
from workshop.base.numbers import simplest
from workshop.model.campaign import Campaign
from workshop.model.event import Checkpoint, Event
from workshop.model.ids import Id
from workshop.model.piece import Fit, Piece
from workshop.model.suit import Suit
from workshop.model.wearer import MOST_HARM, Wearer
from workshop.play.hits import parse_hit
from workshop.play.log import end_of, replayed, start_of, with_result
from workshop.play.strike import life_text, strike
from workshop.rules import SYSTEMS, find_system, rate_suit, rate_wearer, system_named
from workshop.rules.api.rated import RatedSuit
from workshop.rules.api.system import RuleSystem


def _position(log: Sequence[Event], number: int) -> int:
    return bisect_left(log, number, key=lambda event: event.number)


def logged_hit(campaign: Campaign, number: int) -> Event:
    """Finds a hit by its number. UserError is raised if there is none."""
    index = _position(campaign.log, number)
    if index == len(campaign.log) or (event := campaign.log[index]).number != number:
        raise UserError(f"there is no hit #{number} in the log")
    if not event.hit:
        raise UserError(f"#{number} is not a hit on a present wearer, so it cannot be corrected; Undo takes it back")
    return event


def hit_of(campaign: Campaign, event: Event) -> Figures:
    """Returns a logged hit's figures."""
    body = start_of(campaign.log, _position(campaign.log, event.number)).wearer.body
    return parse_hit(event.hit, system_named(event.rules), body=body)


def without_hit(campaign: Campaign, number: int) -> Campaign:
    """Removes a logged hit, as if it had never been struck."""
    log = list(campaign.log)
    event, index = logged_hit(campaign, number), _position(log, number)
    start = start_of(log, index)
    del log[index]
    if event.start and (later := _next_hit(log, index, event.target)) is not None and not log[later].start:
        log[later] = replace(log[later], start=end_of(event, start))
    return _Differences(end_of(event, start), start).carried_through(campaign, log, index)


def corrected(campaign: Campaign, number: int, hit: Figures, random: Random, target: Id | None = None) -> Campaign:
    """Replaces a logged hit, as if it had been typed so at the time. With a `target`, it strikes that wearer."""
    event, index = logged_hit(campaign, number), _position(campaign.log, number)
    system, typed = system_named(event.rules), hit_of(campaign, event)
    if target in (None, event.target):
        log, start = list(campaign.log), start_of(campaign.log, index)
        old_end = end_of(event, start)
    else:
        assert target is not None
        house = start_of(campaign.log, index).house
        campaign = without_hit(campaign, number)
        log = list(campaign.log)
        start = old_end = Checkpoint.of(_target_at(campaign, log, index, target), house)
        attacker = None if event.attacker == target else event.attacker
        log.insert(index, event := replace(event, wearers=(target,), attacker=attacker, start=start))
    wearer = replace(start.wearer, name=campaign.by_id[start.wearer.id].name)
    # Dice that were kept may not suit the new figures. Only newly typed ones are checked.
    kept = all(hit.get(key) == typed.get(key) for key in (*system.rolls, system.modifier, "guard"))
    result = strike(rate_wearer(system, wearer, start.house), wearer, hit, random, replay=kept)
    log[index] = with_result(event, result, start.house)
    return _Differences(old_end, end_of(log[index], start)).carried_through(campaign, log, index + 1)


def describe_change(before: Campaign, after: Campaign, event: Event) -> str:
    """Reports the present state of each wearer and stash that the correction of that hit has changed."""
    system = system_named(event.rules)
    house, sentences = after.house_rules.get(system.id, EMPTY), []
    for wearer in after.wearers:
        if wearer is (earlier := before.by_id[wearer.id]) or wearer == earlier:
            continue
        was, now = (rate_wearer(system, version, house) for version in (earlier, wearer))
        # Tracks can split or merge, so they are compared by what they say and not by their position.
        parts = [reading for reading in _readings(now) if reading not in _readings(was)]
        parts += [life_text(system, wearer)] * (wearer.harm != earlier.harm)
        parts += [f"{wearer.stun} stun"] * (wearer.stun != earlier.stun)
        parts += ["a corrected piece in the pack"] * (wearer.pack != earlier.pack)
        sentences += [f"{wearer.name} now has {', '.join(parts)}."] if parts else []
    stashes = (new for old, new in zip(before.groups, after.groups, strict=True) if old.stash != new.stash)
    sentences += [f"A piece in the stash of {group.name} is corrected." for group in stashes]
    pairs = zip(reversed(before.log), reversed(after.log), strict=False)
    if any(old.number > event.number and old is not new and old != new for old, new in pairs):
        sentences.append("The later hits are replayed.")
    return " ".join(sentences) or "No wear or harm changes."


def _readings(rated: RatedSuit) -> list[str]:
    return [f"{track.label} {left} of {track.full}" for track, left in zip(rated.tracks(), rated.state, strict=True)]


def _next_hit(log: list[Event], index: int, target: Id | None) -> int | None:
    return next((later for later in range(index, len(log)) if log[later].target == target), None)


def _target_at(campaign: Campaign, log: list[Event], index: int, target: Id) -> Wearer:
    """Returns a wearer as it was before its next hit, which gets a checkpoint, or as it is now if there is none."""
    if (later := _next_hit(log, index, target)) is None:
        return campaign.by_id[target]
    start = start_of(log, later)
    log[later] = replace(log[later], start=start)
    return start.wearer


class _Differences:
    """Each affected wearer and piece in two versions: as the log had it, and as corrected."""

    def __init__(self, old: Checkpoint, new: Checkpoint) -> None:
        self._wearers: dict[Id, tuple[Checkpoint, Checkpoint]] = {}
        self._pieces: dict[Id, tuple[Piece, Piece]] = {}
        self._note(old, new)

    def _note(self, old: Checkpoint, new: Checkpoint) -> None:
        self._wearers[old.wearer.id] = old, new
        for piece in old.wearer.suit.pieces:
            if (twin := new.wearer.owned[piece.id]).wear != piece.wear:
                self._pieces[piece.id] = piece, twin
            else:
                self._pieces.pop(piece.id, None)

    def carried_through(self, campaign: Campaign, log: list[Event], first: int) -> Campaign:
        """Replays the affected hits from index `first` on, and then corrects the campaign's wearers and stashes."""
        for index, event in enumerate(log[first:], first):
            if (target := event.target) is None:
                continue
            if event.start and self._affects(event.start.wearer):
                old, new = event.start, event.start._replace(wearer=self._applied(event.start.wearer))
            elif target in self._wearers:
                old, new = self._wearers[target]
            else:
                continue
            if old == new:
                # A repair has made the two versions one again, so this hit and what follows from it stand.
                self._note(old, new)
            elif find_system(event.rules):
                result = replayed(event, new, campaign.by_id[target].name)
                log[index] = with_result(replace(event, start=event.start and new), result, new.house)
                self._note(end_of(event, old), end_of(log[index], new))
        wearers = [self._applied(wearer) for wearer in campaign.wearers if self._affects(wearer)]
        stashed = self._loose((piece for group in campaign.groups for piece in group.stash), Fit())
        return replace(campaign.with_wearers(*wearers).with_pieces(stashed), log=tuple(log))

    def _affects(self, wearer: Wearer) -> bool:
        return wearer.id in self._wearers or not self._pieces.keys().isdisjoint(wearer.owned)

    def _applied(self, wearer: Wearer) -> Wearer:
        """Adds the differences to a wearer as it was at some later time."""
        wearer = wearer.with_pieces((*self._in(wearer.suit).pieces, *self._loose(wearer.pack, wearer.suit.fit)))
        if wearer.id not in self._wearers:
            return wearer
        old, new = (checkpoint.wearer for checkpoint in self._wearers[wearer.id])
        harm, stun = wearer.harm + new.harm - old.harm, wearer.stun + new.stun - old.stun
        return replace(wearer, harm=min(max(0, harm), MOST_HARM), stun=min(max(0, stun), MOST_HARM))

    def _loose(self, pieces: Iterable[Piece], fit: Fit) -> list[Piece]:
        """Corrects the affected ones of some pieces that are not equipped."""
        affected = (piece for piece in pieces if piece.id in self._pieces)
        return [self._in(Suit(piece.made_for or fit, (piece,))).pieces[0] for piece in affected]

    def _in(self, suit: Suit) -> Suit:
        """Corrects the pieces of a suit. Where one has changed since, its stage is worked out anew."""
        pieces, unsettled = [], dict[str, dict[Id, Piece]]()
        for piece in suit.pieces:
            old, new = self._pieces.get(piece.id, (piece, piece))
            for slot, rules in _damaged_places(old) | _damaged_places(new):
                now, before, after = (version.wear_under(rules, slot) for version in (piece, old, new))
                if now != before != after:
                    after = _shifted(SYSTEMS[rules], now, before, after)
                    unsettled.setdefault(rules, {}).setdefault(piece.id, piece)
                elif before == after:
                    continue
                piece = piece.with_wear(rules, after, slot)
            pieces.append(piece)
        suit = suit.with_wear_of(pieces)
        for rules, uncorrected in unsettled.items():
            suit = rate_suit(SYSTEMS[rules], suit).restaged(uncorrected)
        return suit


def _damaged_places(piece: Piece) -> set[tuple[str, str]]:
    return {(slot, rules) for slot, blocks in piece.wear.items() for rules in blocks}


def _shifted(system: RuleSystem, now: Figures, before: Figures, after: Figures) -> Figures:
    """Adds the step from `before` to `after` to each count of points lost. Marks such as "broken" follow from those."""
    counts = {}
    for field in system.wear:
        if field.kind != "switch" and field.default == 0:
            lost = now.get(field.key, 0) + after.get(field.key, 0) - before.get(field.key, 0)
            counts[field.key] = simplest(min(max(0, lost), field.high)) or None
    stages = EMPTY.updated({key: value for key, value in {**after, **now}.items() if system.wear[key].kind != "switch"})
    return stages.updated(counts) if any(counts.values()) else EMPTY
