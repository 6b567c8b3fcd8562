"""How good an answer is, in words, for the window and the command line alike."""

from typing import NamedTuple

from workshop.analysis.forecast.lasting import HORIZON
from workshop.analysis.optimizer.advice import Advice
from workshop.analysis.optimizer.proposal import Proposal
from workshop.analysis.optimizer.question import COST, LASTS, MARGIN, Question, burdens
from workshop.analysis.optimizer.shopping import loss_warning
from workshop.base.numbers import Number, show
from workshop.rules.api.stats import WEIGHT, Stat

_SURVIVED = Stat(LASTS, "Attacks survived", digits=1)


class Difference(NamedTuple):
    """One figure of a proposal beside that of the present suit."""

    label: str
    value: str
    change: str
    better: int
    """1, 0 or -1."""

    def __str__(self) -> str:
        text = f"{self.label} {self.value}"
        return f"{text} ({self.change})" if self.change else text


def verdict(question: Question, proposal: Proposal, place: int) -> str:
    """Returns the title of one of the suits, counted from 1."""
    if proposal.proven:
        return "Proven best"
    if place == 1:
        return "Best found"
    return "Cheaper" if question.stat == LASTS else "Alternative"


def assumption(question: Question) -> str:
    """Says what the attacks survived are counted against."""
    return f"Attacks survived are counted against {question.threat.name}."


def summary(advice: Advice, question: Question) -> str:
    """Says in a sentence what the answer comes to."""
    name = question.wearer.name
    within = _within(question)
    is_lasting = question.stat == LASTS
    if advice.nothing_better and is_lasting and advice.present.protection * (1 + MARGIN) >= HORIZON:
        return f"{name} already outlasts {HORIZON} of these attacks. Try a harder one."
    if advice.nothing_better and advice.moves:
        return f"No whole suit {within} meets this goal better, but the moves above add to the protection."
    if advice.nothing_better:
        return f"Nothing {within} is better than what {name} has on."
    if is_lasting:
        return f"No suit was found {within} that lasts noticeably longer than number 1."
    if advice.suits[0].proven:
        return f"No suit {within} beats number 1."
    return "Number 1 is the best found; a better may exist."


def _within(question: Question) -> str:
    caps = question.caps
    limits = [question.system.stat[key].show(caps[key]) for key in (COST, WEIGHT.key) if key in caps]
    if len(limits) < len(caps):
        limits.append("the caps on penalties")
    return f"within {' and '.join(limits)}" if limits else "on offer"


def warnings(question: Question, proposal: Proposal) -> list[str]:
    """Returns what a player must know before taking a suit: the prized pieces that it drops, and its weak spot."""
    texts = [loss_warning(question, proposal)]
    if spot := proposal.weak_spot:
        texts.append(
            f"Fails against the {spot.weapon}: about {spot.lasts:.0f} attacks, and {spot.bare:.0f} with no armor"
        )
    return [text for text in texts if text]


def goal_title(question: Question) -> str:
    if question.stat == LASTS:
        return _SURVIVED.label
    stat = question.system.stat[question.stat]
    return f"{stat.label}, weakest slot" if question.by_weakest else _label(stat)


def _label(stat: Stat) -> str:
    return f"{stat.label}, average" if stat.per_slot else stat.label


def _attacks(lasts: Number) -> str:
    return f"{HORIZON}+" if lasts >= HORIZON else show(lasts, 1)


def achievement(question: Question, proposal: Proposal) -> str:
    if question.stat == LASTS:
        return f"Lasts {_attacks(proposal.protection)} attacks"
    stat = question.system.stat[question.stat]
    return f"{stat.label} {stat.show(proposal.protection)}"


def differences(question: Question, proposal: Proposal, present: Proposal) -> list[Difference]:
    """Returns the goal first, then the attacks survived, the main protections, the weight and the penalties."""
    system = question.system
    goal = system.stat.get(question.stat, _SURVIVED)
    rows = [_difference(goal, goal_title(question), present.protection, proposal.protection)]
    if goal is not _SURVIVED and present.lasts is not None and proposal.lasts is not None:
        rows.append(_difference(_SURVIVED, _SURVIVED.label, present.lasts, proposal.lasts))
    protections = [system.stat[key] for key in system.headline if system.stat[key] in system.protections]
    for stat in (*protections, *burdens(system).values()):
        is_shown_already = stat is goal and not question.by_weakest
        if stat.key in proposal.figures and stat.key != COST and not is_shown_already:
            rows.append(_difference(stat, _label(stat), present.figures[stat.key], proposal.figures[stat.key]))
    return rows


def _difference(stat: Stat, label: str, before: Number, after: Number) -> Difference:
    value = _attacks(after) if stat is _SURVIVED else stat.show(after)
    change, better = stat.change(before, after)
    return Difference(label, value, change, better)
