"""Keep a report short: give each finding a brief heading, and fold away those that matter less."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from smarthome.checks.home_report import Finding
from smarthome.flows.outflows import Outflow

SHOWN_OF_A_POLICY = 3
SHOWN_IN_ALL = 6
MAX_SERIOUS_UNFOLDED = 15
# A full stop within a name in quotation marks ends no sentence.
FIRST_SENTENCE = re.compile(r"(?:“[^“”]*”|[^“])*?\.(?=\s)")


class Card(NamedTuple):
    finding: Finding
    heading: str
    detail: str  # What the heading leaves out of the explanation.
    policy_text: str  # What it goes against, unless the heading says so.


class FoldedCards(NamedTuple):
    shown: list[Card]
    folds: list[list[Card]]  # One for each severity.


def build_cards(findings: Sequence[Finding], outflows: Sequence[Outflow]) -> list[Card]:
    """Head a finding about a flow with its title, which says what goes where. Any other's title is its policy."""
    flow_keys: set[str] = set()
    for flow in outflows:
        flow_keys.update(flow.findings)
    cards = []
    for finding in findings:
        if finding.key in flow_keys:
            cards.append(Card(finding, heading=finding.title, detail=finding.explanation, policy_text=""))
            continue
        first_sentence = FIRST_SENTENCE.match(finding.explanation)
        heading = first_sentence[0] if first_sentence else finding.explanation
        detail = finding.explanation.removeprefix(heading).strip()
        cards.append(Card(finding, heading, detail, policy_text=finding.title))
    return cards


def fold_cards(cards: list[Card]) -> FoldedCards:
    """Show what is serious, and a few of the rest. Of very many serious ones, each policy's first are shown."""
    serious_count = sum(card.finding.severity == "high" for card in cards)
    shown: list[Card] = []
    folds: dict[str, list[Card]] = {}
    counts = Counter[str]()
    for card in cards:
        finding = card.finding
        counts[finding.policy] += 1
        is_among_first = counts[finding.policy] <= SHOWN_OF_A_POLICY
        if finding.severity == "high":
            is_shown = is_among_first or serious_count <= MAX_SERIOUS_UNFOLDED
        else:
            is_too_minor = finding.severity == "low" and len(cards) > SHOWN_IN_ALL
            is_shown = is_among_first and len(shown) < SHOWN_IN_ALL and not is_too_minor
        if is_shown:
            shown.append(card)
        else:
            folds.setdefault(finding.severity, []).append(card)
    # A single finding is not worth a fold.
    if len(cards) - len(shown) == 1:
        return FoldedCards(shown=cards, folds=[])
    return FoldedCards(shown=shown, folds=list(folds.values()))
