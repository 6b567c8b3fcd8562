"""Reads one line of a stat block, and decides whose each figure is: the creature's, or that of a thing it has."""

import re
from contextlib import suppress

from workshop.base.errors import UserError
from workshop.files.locations import covered_in
from workshop.files.stat_blocks import vocabulary as words
from workshop.files.stat_blocks.findings import Span, StatedFigure, StatedGear, Statement
from workshop.model.items import Role

_LONGEST_NAME = 60
_TRAILING_FILLER = re.compile(rf"(?<=\w)(?=\W){words.FILLER.pattern}$", re.IGNORECASE)
_TRAILING_NUMBER = re.compile(r"(?<=\w)[- ]\d{1,3} *+$")
_BEFORE_A_PLACE = re.compile(r"^(?:on|to|covers|covering) (?:the |his |her )?", re.IGNORECASE)
_HIT_POINTS_NEXT = re.compile(rf"[ ,;.]*+(?:\d++ ?)?(?:{words.LABELS['hit_points'].pattern})", re.IGNORECASE)


def scan(text: str, start: int, end: int, heading: str = "") -> list[Statement]:
    """The findings of `text[start:end]`. `heading` is that of the section, for a line with no label of its own."""
    return _Scanner(text, start, end, heading).run()


def _key(label: str) -> str:
    return next(key for key, pattern in words.LABELS.items() if pattern.fullmatch(label))


class _Scanner:
    def __init__(self, text: str, start: int, end: int, heading: str) -> None:
        self._text, self._start, self._end = text, start, end
        label = words.LINE_LABEL.match(text, start, end)
        self._label = f"{heading} {label[1]}" if label else heading
        self._label_end = label.end() if label else start
        self._is_aside = bool(words.OTHER_LINE.search(self._label))
        self._lists_gear = bool(words.GEAR_LINE.search(self._label)) and not self._is_aside
        self._found: list[Statement] = []
        self._owner: StatedGear | None = None
        """The thing that the next figure belongs to."""
        self._placed: StatedGear | None = None
        """The last armor whose places stood before it. Those that follow it are the next one's."""
        self._closed: StatedGear | None = None
        """The thing whose figures the last token, a bracket, has closed."""
        self._phrase: tuple[str, Span] = "", (start, start)
        """The last words that may name a thing."""
        self._lead = ""
        """The words just before the present token."""
        self._depth = 0
        self._after_semicolon = self._equips = self._after_or = False

    def run(self) -> list[Statement]:
        position = self._start
        for token in words.TOKEN.finditer(self._text, self._start, self._end):
            self._read_phrase(position, token.start())
            owner = self._owner
            getattr(self, f"_read_{token.lastgroup}")(token)
            self._closed = owner if token[0] == ")" else None
            position = token.end()
        self._read_phrase(position, self._end)
        skills = words.SKILL.finditer(self._text, self._start, self._end)
        return [*self._found, *(StatedFigure(f"skill {s['name'].lower()}", s["level"], s.span()) for s in skills)]

    def _open(self, role: Role, name: str, span: Span) -> StatedGear:
        self._owner, self._after_semicolon = (
            StatedGear(role, name, span, self._lists_gear or self._equips, self._after_or),
            False,
        )
        self._after_or = False
        self._found.append(self._owner)
        return self._owner

    def _read_phrase(self, start: int, end: int) -> None:
        self._lead = self._text[start:end]
        if not self._lead.strip():
            return
        if verb := words.EQUIPS.search(self._text, start, end):
            start, self._equips = verb.end(), True
        start = filler.end() if (filler := words.FILLER.match(self._text, start, end)) else start
        if start == end:
            return
        name = self._text[start : min(end, start + 2 * _LONGEST_NAME)]
        name = _TRAILING_FILLER.sub("", _TRAILING_NUMBER.sub("", name))
        span = start, start + len(name)
        name = " ".join(name.split())[:_LONGEST_NAME]
        role = next((role for role, pattern in words.ROLES.items() if pattern.search(name)), None)
        if self._depth and self._owner and role is Role.NATURAL and self._owner.role is Role.ARMOR:
            self._owner.role, self._owner.name = role, self._owner.name or name
        elif self._owner and ((self._depth and self._owner.name) or self._is_place(name)):
            self._owner.places.append(_BEFORE_A_PLACE.sub("", name))
        elif words.BODY.search(name):
            self._owner, self._phrase = None, ("", span)
        elif role or words.WEAPON.search(name):
            self._phrase = name, span
            gear = self._open(role or Role.WEAPON, name, span)
            if role is Role.ARMOR and (places := self._places_before(start, ":")):
                self._placed = gear
                gear.places.append(places)
        elif (
            self._owner
            and self._owner.role is Role.SHIELD
            and self._owner.span[1] <= self._label_end
            and not self._owner.figures
        ):
            # What follows "Shield:" describes it.
            self._owner.name = f"{name} shield" if self._owner.name.lower() == "shield" else self._owner.name
        elif not self._depth and not (self._owner and words.HURTS.fullmatch(name)):
            self._owner, self._phrase = None, (name, span)

    def _is_place(self, phrase: str) -> bool:
        """Tells whether the phrase says where the rated armor before it is worn, as in "DR 6 on the torso"."""
        if not (self._owner and self._owner.role is Role.ARMOR and self._owner.figures) or self._after_semicolon:
            return False
        if self._owner is self._placed:
            return False
        with suppress(UserError):
            return bool(_BEFORE_A_PLACE.match(phrase) or self._owner.places or self._depth) and any(
                covered_in(_BEFORE_A_PLACE.sub("", phrase))
            )
        return False

    def _read_background(self, token: re.Match[str]) -> None:
        key, text = ("pe", token["pe"]) if token["pe"] else ("level", token["nth"] or token["experience"])
        self._found.append(StatedFigure(key, text, token.span()))

    def _read_sign(self, token: re.Match[str]) -> None:
        sign = token[0]
        if sign == "(":
            self._continue_dr(token.start())
            self._depth += 1
        elif sign == ")":
            self._depth = max(0, self._depth - 1)
            if self._owner and self._owner.figures and self._owner.role is not Role.WEAPON and not self._depth:
                self._owner.is_alternative |= bool(words.OCCASION.match(self._text, token.end(), self._end))
                self._owner, self._phrase = None, ("", token.span())
        elif sign in ".;" and not self._depth:
            self._after_semicolon, self._phrase = True, ("", token.span())
            if sign == ".":
                self._equips = False
            if self._owner and (not self._owner.figures or self._owner.role is Role.WEAPON):
                self._owner = None

    def _continue_dr(self, bracket: int) -> None:
        """Reads the 4 of "DR 6 (torso), 4 (limbs)"."""
        last = self._found[-1] if self._found else None
        if (
            isinstance(last, StatedGear)
            and last.places
            and "dr" in last.figures
            and re.fullmatch(r" *\d{1,3} *", self._lead)
        ):
            span = bracket - len(self._lead), bracket
            self._open(last.role, "", span).figures["dr"] = StatedFigure("dr", self._lead.strip(), span)

    def _read_places(self, token: re.Match[str]) -> None:
        armor = self._owner or (None if self._lead.strip() else self._closed)
        if armor and armor.role is Role.ARMOR:
            armor.places.append(re.sub(r"(?i)\b(?:the|his|her|their) ", "", token["worn_on"]))
            self._placed = armor

    def _read_joint(self, token: re.Match[str]) -> None:
        self._after_or = token[0].lower() == "or" and not self._depth

    def _read_pair(self, token: re.Match[str]) -> None:
        self._place(StatedFigure(_key(token["first"]), token["one"], token.span()), is_joined=False)
        self._place(StatedFigure(_key(token["second"]), token["two"], token.span()), is_joined=True)

    def _read_labelled(self, token: re.Match[str]) -> None:
        figure = StatedFigure(_key(token["label"]), token["amount"], (token.start(), token.end("amount")))
        if token["of_full"] and figure.key in ("hit_points", "sdc") and figure.text.isdigit():
            figure = StatedFigure(figure.key, figure.text + token["of_full"].replace(" of ", "/"), token.span())
        self._place(figure, is_joined=" of " in self._text[token.start() : token.start("amount")])
        if figure.key == "hit_points":
            groups = {"plus_pe": "plus_pe", "pe_last": "plus_pe", "per_level": "per_level"}
            self._found += [StatedFigure(key, "1", token.span(group)) for group, key in groups.items() if token[group]]

    def _read_counted(self, token: re.Match[str]) -> None:
        figure = StatedFigure(_key(token["label_last"]), token["amount_first"], token.span(), is_sure=False)
        is_weapon = self._owner is not None and self._owner.role is Role.WEAPON
        if "d" in figure.text.lower() and (is_weapon or words.HURTS.search(self._lead)):
            self._add_damage(figure._replace(key="damage"))
        elif figure.key not in ("hit_points", "sdc") or self._owner or words.FILLER.fullmatch(self._lead[-4:]):
            self._place(figure, is_joined=True)
        elif words.BODY.search(self._lead) or not re.search(r"[a-z]s $|\bto $", self._lead):
            # After a verb, as in "heals 10 hit points", it is not the creature's own.
            self._place(figure, is_joined=False)

    def _place(self, figure: StatedFigure, *, is_joined: bool) -> None:
        if figure.key != "hit_points":
            self._protect(figure, is_joined=is_joined)
        elif not (self._depth and self._owner and self._owner.role is Role.SHIELD):
            self._owner, self._phrase = None, ("", figure.span)
            self._found.append(figure)

    def _protect(self, figure: StatedFigure, *, is_joined: bool = False) -> None:
        """Places an A.R., S.D.C., PD or DR. `is_joined` is for the forms of running text, such as "S.D.C. of 100"."""
        owner = self._owner
        if figure.key == "sdc":
            self._place_sdc(figure, is_joined=is_joined)
            return
        if figure.key != "ar" and not self._depth and (places := self._places_before(figure.span[0])):
            owner = self._placed = self._open(Role.ARMOR, "", figure.span)
            owner.places.append(places)
        elif owner is None or owner.role is Role.WEAPON or figure.key in owner.figures:
            name, span = self._phrase if self._depth and owner is None else ("", figure.span)
            owner = self._open(Role.ARMOR, name, span)
        if not (self._is_aside and owner.role is Role.WARD):
            owner.figures[figure.key] = figure
            self._after_semicolon = False

    def _places_before(self, position: int, sign: str = "") -> str:
        """Returns the places that lead up to a position, as in "Arms and legs: DR 4". `sign` must follow them."""
        lead = words.PLACES_BEFORE.search(self._text, max(self._start, position - _LONGEST_NAME), position)
        with suppress(UserError):
            if lead and sign in lead[0] and not words.ROLES[Role.ARMOR].search(lead[1]) and covered_in(lead[1]).slots:
                return lead[1]
        return ""

    def _place_sdc(self, figure: StatedFigure, *, is_joined: bool) -> None:
        owner = self._owner
        if owner is None or owner.role is Role.NATURAL or "sdc" in owner.figures:
            # In brackets after some other thing, as in "staff (50 S.D.C.)", it may still get an A.R.
            is_bracketed = self._depth and owner is None and self._phrase[0]
            if is_bracketed:
                self._open(Role.ARMOR, *self._phrase).doubtful_sdc = figure
            if not (self._is_aside or (is_bracketed and self._lists_gear)):
                self._found.append(figure)
        elif owner.role is Role.WEAPON or self._is_aside:
            if not self._depth and not self._is_aside:
                self._found.append(figure)
        elif self._is_clearly_of(owner, figure, is_joined=is_joined):
            owner.figures["sdc"] = figure
        else:
            owner.doubtful_sdc = figure
            self._found.append(figure)

    def _is_clearly_of(self, owner: StatedGear, sdc: StatedFigure, *, is_joined: bool) -> bool:
        if self._depth and owner.name:
            return True
        if _HIT_POINTS_NEXT.match(self._text, sdc.span[1], self._end):
            return False
        if self._after_semicolon:
            return self._lists_gear and bool(owner.figures) and ";" in self._text[sdc.span[0] - 3 : sdc.span[0]]
        if owner.name:
            return bool(owner.figures) or self._lists_gear or is_joined or "," not in self._text[owner.span[1] :][:2]
        return is_joined or self._lists_gear or self._equips or self._depth > 0

    def _read_attacks(self, token: re.Match[str]) -> None:
        count = (token["count"] or token["count_first"]).lower()
        first = words.NUMBER_WORDS.index(count) + 1 if count.isalpha() else int(count)
        count = str(first + sum(map(int, re.findall(r"\d", token["more"] or ""))))
        self._owner = None
        self._found.append(StatedFigure("attacks", count, token.span(), is_sure=bool(token["count"])))

    def _read_bonus(self, token: re.Match[str]) -> None:
        size = (token["size"] or token["size_last"]).replace(" ", "")
        rolls = (token["rolls"] or token["rolls_first"]).lower().replace("hit", "strike")
        is_sure = "bonus" in self._label.lower()
        for roll in re.findall("strike|parry|damage", rolls):
            figure = StatedFigure(f"{roll}_bonus", size, token.span(), is_sure)
            if self._is_aside:
                continue
            is_weapon_s = self._owner and self._owner.role is Role.WEAPON and self._lists_gear and roll != "parry"
            is_shield_s = self._owner and self._owner.role is Role.SHIELD and self._label.strip().lower() == "shield"
            if self._owner and (self._depth or is_weapon_s or (is_shield_s and roll == "parry")):
                self._owner.figures.setdefault(figure.key, figure)
            else:
                self._found.append(figure)

    def _read_score(self, token: re.Match[str]) -> None:
        if not self._depth:
            ability = token["ability"].lower()
            # Third edition writes a beast's "HT 12/20" with its hit points, and "Move/Dodge 9/7".
            is_pair = ability == "ht" or self._lead.endswith("/")
            self._found.append(StatedFigure(ability, (is_pair and token["hits"]) or token["level"], token.span()))

    def _read_dice(self, token: re.Match[str]) -> None:
        is_weapon = self._owner is not None and self._owner.role is Role.WEAPON
        is_damage = token["damage_type"] or token["is_damage"] or words.HURTS.search(f"{self._label} {self._lead}")
        if (is_weapon or is_damage) and not self._is_aside and not words.NOT_DAMAGE.match(self._text, token.end()):
            weapon = self._add_damage(StatedFigure("damage", token["roll"], token.span()))
            if token["damage_type"] and weapon.figures["damage"].span == token.span():
                weapon.figures["type"] = StatedFigure("type", token["damage_type"], token.span())

    def _add_damage(self, damage: StatedFigure) -> StatedGear:
        """A weapon keeps the first of its rolls."""
        weapon = self._owner
        if weapon is None or weapon.role is not Role.WEAPON:
            weapon = self._open(Role.WEAPON, *(self._phrase if weapon is None else ("", damage.span)))
        weapon.figures.setdefault("damage", damage)
        return weapon
