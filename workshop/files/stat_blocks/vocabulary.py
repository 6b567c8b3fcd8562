"""The words and patterns of stat blocks."""

import re

from workshop.model.items import Role


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")

_GAP = r" {0,12}"
_NUMBER = r"(?:\d{1,3},\d{3}|\d{1,9})(?!\d)"
_DICE = r"\d{1,3}d\d{0,3}(?![a-wyz\d])(?: ?[x*] ?\d{1,4})?"
_TERM = rf"(?:{_DICE}|{_NUMBER})"
_NOT_A_BONUS = r"(?! ?(?:to|on|vs|strike|parry|dodge|\(?(?:from |for )?(?:the |his |her )?armou?r\b(?!:| rating))\b)"
_AMOUNT = rf"{_TERM}(?: ?\+ ?{_TERM}{_NOT_A_BONUS}|(?<=d)-\d\b|(?<=d\d)-\d\b){{0,4}}"
_LABELS = {
    "hit_points": r"hit[ -]?points?|hit pts\.?|h\.? ?p\b\.?|hps",
    "sdc": r"s\. ?d\. ?c\b\.?|sdc|structural damage capacity",
    "ar": r"a\. ?r\b\.?|ar|armou?r rating(?: \(a\.?r\.?\))?",
    "pd": r"pd|passive defen[sc]e",
    "dr": r"dr|damage resistance",
}
_LABEL = rf"(?:{'|'.join(_LABELS.values())})(?![a-z])"
_IS = rf"{_GAP}(?:[:=]|- |of |is )?{_GAP};?{_GAP}"
_PE = r"p\.?e\b\.?(?<!p\.p\.e\.)(?<!p\.p\.e)"
_COUNT = rf"\d{{1,2}}(?![\dd])|(?:{'|'.join(NUMBER_WORDS)})\b"
_PER_ROUND = r"(?:per|a|each|/) ?(?:melee round|melee|round|turn)"
_ROLL = r"(?:strike|hit|parry|dodge|damage|initiative|disarm|entangle|roll|pull punch)\b"
# In "Spd 12 HP 24 SDC 30" each number follows its label; in "24 HP 30 SDC" it comes first. The row's end tells which.
_ENDS_IN_NUMBER = rf"(?: *+\d++ *+{_LABEL}){{0,5}}{_GAP}(?::|(?:= ?|of )?{_AMOUNT}(?!d| *+{_LABEL}(?!/)))"
_PLACE = r"(?:the |his |her |their )?(?:head|skull|torso|chest|vitals|groin|arms|legs|limbs|hands|feet)\b"
_PLACES = rf"{_PLACE}(?:(?:,? and |, | ?[/&] ?){_PLACE}(?!:| {_LABEL})){{0,6}}"

LABELS = {key: re.compile(pattern, re.IGNORECASE) for key, pattern in _LABELS.items()}
_TOKENS = {
    "pair": rf"(?P<first>{_LABEL}) ?/ ?(?P<second>{_LABEL}){_IS}(?P<one>\d{{1,5}}) ?/ ?(?P<two>\d{{1,5}})",
    "labelled": rf"(?P<label>{_LABEL}){_IS}(?P<plus_pe>{_PE}(?: attribute| number){{0,2}} ?(?:\+|plus) ?)?"
    rf"(?P<amount>{_AMOUNT})(?P<per_level> per level)?(?P<pe_last> ?(?:\+|plus) ?{_PE})?"
    r"(?P<of_full>(?:/| of )\d{1,5}(?![\dd]))?",
    "background": rf"{_PE}{_IS}(?P<pe>{_AMOUNT})|(?P<nth>\d\d?)(?:st|nd|rd|th) level|level{_IS}(?P<experience>\d\d?)\b",
    "counted": rf"(?P<amount_first>{_AMOUNT}) ?(?P<label_last>{_LABEL})(?!{_ENDS_IN_NUMBER})",
    "attacks": rf"(?:(?:attacks|actions) ?{_PER_ROUND}|attacks(?= ?[:=]| \d)|apm){_IS}(?P<count>{_COUNT})"
    r"(?P<more>(?: ?\+ ?\d(?![\dd])(?= *(?:[+,;.(\n]|$|from|for))){1,3})?"
    rf"|(?P<count_first>{_COUNT}) (?:attacks?|apm|actions {_PER_ROUND})\b(?: ?{_PER_ROUND})?(?!:| \d+\b(?!d))",
    "bonus": rf"(?P<size>[+-] ?\d{{1,2}}) ?(?:to |on )?"
    rf"(?P<rolls>{_ROLL}(?:(?:,? and |, | ?[/&] ?)(?:to )?{_ROLL}(?!:? ?[+-]\d)){{0,6}})"
    rf"|(?P<rolls_first>{_ROLL}(?:/{_ROLL})?)(?: bonus)?:? ?(?P<size_last>[+-]\d{{1,2}})(?![\dd])",
    "score": rf"(?P<ability>dx|ht|dodge|parry|block)(?: \([a-z ]{{1,20}}\))?{_IS}(?P<level>\d{{1,2}})(?![\dd'])"
    r"(?:/(?P<hits>\d{1,4}))?",
    "dice": rf"(?P<roll>{_DICE}(?: ?\+ ?{_DICE}){{0,3}}(?: ?[+-] ?\d{{1,3}}(?![\dd]){_NOT_A_BONUS})?)"
    r"(?: ?(?P<damage_type>cut(?:ting)?|cr(?:ush(?:ing)?)?|imp(?:al(?:e|ing)|act)?|pi(?:ercing)?|slashing|blunt)\b"
    r"| ?(?P<is_damage>(?:points of )?damage|dmg))?",
    "places": rf"(?:(?:on|covering|covers) |(?={_PLACES} only))(?P<worn_on>{_PLACES})(?: only)?",
    "joint": r"(?:(?<!plate )and|and(?! chain)|(?<!armed )(?<!fights )with|over|under|plus|or|but)\b",
}
TOKEN = re.compile(
    rf"(?<![\w+])(?:{'|'.join(f'(?P<{kind}>{pattern})' for kind, pattern in _TOKENS.items())})"
    r"|(?P<sign>[(),;:]|\.(?= |$)| - )",
    re.IGNORECASE,
)
"""A figure, or a word or sign that ends a phrase. `lastgroup` tells which."""

LINE_LABEL = re.compile(r" *+([A-Za-z][A-Za-z .&/']{1,30})(?:\([^()\n]{1,40}\))?:")
FILLER = re.compile(
    r"(?:\b(?:he|she|it|they|who|which|that|will|can|may|his|her|its|their|an?|the|of|is|are|in|also|usually|typically|always|each"
    r"|wears?|wearing|worn|clad|dressed|carr(?:y|ies|ying)|wields?|wielding|uses?|casts?|armed|fights?|has|have|having|suits?"
    r"|sets?|gives?|giving|provides?|providing|do|does|doing|inflicts?|inflicting|deals?"
    r"|for|total|only|two|pair|him|them|\d+(?=  ))\b|\W)*+",
    re.IGNORECASE,
)
"""Words around a thing's name that are no part of it."""
EQUIPS = _words(r"wears?|wearing|clad in|dressed in|carr(?:y|ies|ying)|wields?|wielding|armed with|fights? with")
HURTS = _words(r"do|does|doing|inflicts?|inflicting|deals?|damage|dmg|attacks?|weapons?|melee|ranged")
OCCASION = re.compile(r"[^,;.()]{0,9}\b(?:when|while|if|in town|at (?:home|court)|for travel|off duty|spare)", re.I)
"""After a second armor, such words say that it is not worn together with the first."""
PLACES_BEFORE = re.compile(r"([a-z][a-z /&]{1,40}):? *$", re.IGNORECASE)
GEAR_LINE = _words(r"armou?r(?! rating)|shield|equipment|gear|possessions|weapons?|items|carried|kit|protection")
OTHER_LINE = _words(r"skills?|spells?|psionics?|money|treasure|loot|proficienc\w+|w\.p|(?:dis)?advantages|quirks")
SECTION = _words(
    r"attributes?|stat(?:istic)?s|skills?|equipment|gear|weapons?|armou?r|combat|attacks?|bonuses|notes?|description"
    r"|abilities|(?:dis)?advantages|traits|quirks|spells|psionics|possessions|background|history|appearance"
    r"|personality|tactics|alignment|defen[sc]es?|characteristics|damage|hit points|natural|perks|languages"
)
"""A heading with one of these words is a part of a stat block, and not its name."""

BODY = _words(r"body(?! armou?r)|personal|physical|own|none|no armou?r|unarmou?red|without")
ROLES = {
    Role.SHIELD: _words(r"(?<!force )(?<!energy )shields?|bucklers?"),
    Role.WARD: _words(r"ithan|force (?:armou?r|field|shield)|energy (?:field|shield)|spell"),
    Role.NATURAL: _words(r"natural|nat|skin|scales|(?:hide|fur)(?! (?:armou?r|tunic|cloak))|carapace|shell|toughness"),
    Role.ARMOR: _words(
        r"armou?r|\w*mail|\w*plate|breastplates|leathers?|chain|scale|splint|studded|padd(?:ed|ing)|quilt(?:ed)?|cloth|brigandine"
        r"|(?:gambeson|hauberk|corselet|jerkin|helm(?:et)?|coif)s?|cuirass(?:es)?|barding"
    ),
}
_BODY_PARTS = "claws?|bites?|talons?|horns?|tusks?|hooves|fangs?|punch|kick|fists?|tail"
BODY_PART = _words(_BODY_PARTS)
WEAPON = _words(
    r"(?:\w*sword|\w*axe|\w*bow|\w*spear|\w*staff|\w*hammer|mace|club|cudgel|dagger|knife|flail|halberd|pike|lance"
    r"|sling|scimitar|sab(?:re|er)|rapier|falchion|claymore|cutlass|javelin|trident|maul|polearm|morning ?star|whip"
    rf"|pistol|rifle)s?|knives|{_BODY_PARTS}"
)
NOT_DAMAGE = re.compile(
    r" ?(?:gold|gp|silver|coins|credits|f(?:ee)?t|yards|miles|melees?|rounds|minutes|hours"
    r"|days|years|arrows|%|hit p|hp)",
    re.IGNORECASE,
)
SKILL = re.compile(
    r"(?<!\()\b(?P<name>\w*sword|axe/mace|\w*bow|spear|staff|knife|flail|polearm|lance|fencing|rapier|saber|sling"
    r"|brawling|karate|axe|mace)(?: ?[-:] ?| \(| )(?P<level>[12]\d|[3-9])\b(?!d| ?lb)",
    re.IGNORECASE,
)
