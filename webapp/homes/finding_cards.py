"""Keep a report short: make one card of each problem, and fold away those that matter less."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from smarthome.checks.home_report import Finding
from smarthome.flows.outflows import Outflow
from smarthome.home.policies import CausePolicy, Severity, load_built_in_policies, rank_severity

SHOWN_OF_A_POLICY = 3
SHOWN_IN_ALL = 6
MAX_SERIOUS_UNFOLDED = 15
KINDS_THAT_GUARD_THE_HOUSE = ("lock", "garage", "alarm")
# A full stop within a name in quotation marks ends no sentence.
FIRST_SENTENCE = re.compile(r"(?:“[^“”]*”|[^“])*?\.(?=\s)")


class Case(NamedTuple):
    """One place where a problem arises."""

    finding: Finding
    detail: str  # What the card's heading leaves out of the explanation.
    policy_text: str = ""  # What it goes against, unless the heading says so.


class Card(NamedTuple):
    heading: str
    cases: list[Case]  # The most serious first.
    opens_house: bool = False

    @property
    def severity(self) -> Severity:
        return self.cases[0].finding.severity

    @property
    def policy(self) -> str:
        return self.cases[0].finding.policy

    @property
    def keys(self) -> list[str]:
        return [case.finding.key for case in self.cases]

    @property
    def automations(self) -> list[str]:
        """The automation that starts each case."""
        starters = [case.finding.automations[0] for case in self.cases if case.finding.automations]
        return list(dict.fromkeys(starters))


class FoldedCards(NamedTuple):
    shown: list[Card]
    folds: list[list[Card]]  # One for each severity.


def build_cards(findings: Sequence[Finding], outflows: Sequence[Outflow]) -> list[Card]:
    """Make one card of the findings that share a policy, a kind of data and a recipient, and one of each other."""
    flow_positions: dict[str, int] = {}
    for position, flow in enumerate(outflows):
        flow_positions |= dict.fromkeys(flow.findings, position)

    groups: dict[object, list[Finding]] = {}
    for number, finding in enumerate(sorted(findings, key=lambda finding: rank_severity(finding.severity))):
        problem = (finding.policy, flow_positions[finding.key]) if finding.key in flow_positions else number
        groups.setdefault(problem, []).append(finding)

    cards = []
    for alike in groups.values():
        if alike[0].key in flow_positions:
            cards.append(_build_flow_card(alike, outflows[flow_positions[alike[0].key]]))
        else:
            cards.append(_build_danger_card(alike[0]))
    return sorted(cards, key=lambda card: (rank_severity(card.severity), not card.opens_house))


def _build_flow_card(alike: list[Finding], flow: Outflow) -> Card:
    """A flow's title says what goes where. Titles differ only in the cameras that they name."""
    heading = alike[0].title
    if flow.data == "pictures" and any(finding.title != heading for finding in alike):
        if alike[0].policy == "public-pictures":
            heading = _("Pictures can be seen without signing in")
        elif flow.destination == "phone":
            heading = _("Pictures go to your phone")
        else:
            heading = _("Pictures go to %(recipient)s") % {"recipient": flow.recipient}
    return Card(heading, [Case(finding, finding.explanation) for finding in alike])


def _build_danger_card(finding: Finding) -> Card:
    """A danger's title is its policy, so the first sentence of its explanation is the heading."""
    first_sentence = FIRST_SENTENCE.match(finding.explanation)
    heading = first_sentence[0] if first_sentence else finding.explanation
    detail = finding.explanation.removeprefix(heading).strip()
    return Card(heading, [Case(finding, detail, finding.title)], _opens_house(finding))


def _opens_house(finding: Finding) -> bool:
    for policy in load_built_in_policies().policies:
        if policy.key == finding.policy and policy.kind in KINDS_THAT_GUARD_THE_HOUSE:
            return isinstance(policy, CausePolicy) or "stays" not in policy.checks or finding.severity == "high"
    return False


def fold_cards(cards: list[Card]) -> FoldedCards:
    """Show what opens the house, what is serious, and a few of the rest.

    Of very many serious ones, each policy's first are shown.
    """
    serious_count = sum(card.severity == "high" for card in cards)
    shown: list[Card] = []
    folds: dict[str, list[Card]] = {}
    counts = Counter[str]()
    for card in cards:
        counts[card.policy] += 1
        is_among_first = counts[card.policy] <= SHOWN_OF_A_POLICY
        if card.severity == "high":
            is_shown = is_among_first or serious_count <= MAX_SERIOUS_UNFOLDED
        else:
            is_too_minor = card.severity == "low" and len(cards) > SHOWN_IN_ALL
            is_shown = is_among_first and len(shown) < SHOWN_IN_ALL and not is_too_minor
        if is_shown or card.opens_house:
            shown.append(card)
        else:
            folds.setdefault(card.severity, []).append(card)
    # A single card is not worth a fold.
    if len(cards) - len(shown) == 1:
        return FoldedCards(shown=cards, folds=[])
    return FoldedCards(shown=shown, folds=list(folds.values()))
