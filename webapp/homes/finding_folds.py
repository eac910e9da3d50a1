"""Keep a report short, by folding away what matters less."""

from collections import Counter
from typing import NamedTuple

from smarthome.checks.home_report import Finding

SHOWN_OF_A_POLICY = 3
SHOWN_IN_ALL = 6


class FoldedFindings(NamedTuple):
    shown: list[Finding]
    folds: list[list[Finding]]  # Each has the findings of one title and severity.


def fold_findings(findings: list[Finding]) -> FoldedFindings:
    """Show all that is serious, and a few of the rest, so that one broad rule cannot bury the others."""
    shown: list[Finding] = []
    folds: dict[tuple[str, str], list[Finding]] = {}
    counts = Counter[str]()
    for finding in findings:
        counts[finding.policy] += 1
        has_room = len(shown) < SHOWN_IN_ALL and counts[finding.policy] <= SHOWN_OF_A_POLICY
        is_too_minor = finding.severity == "low" and len(findings) > SHOWN_IN_ALL
        if finding.severity == "high" or (has_room and not is_too_minor):
            shown.append(finding)
        else:
            folds.setdefault((finding.title, finding.severity), []).append(finding)
    # A single finding is not worth a fold.
    if len(findings) - len(shown) == 1:
        return FoldedFindings(shown=findings, folds=[])
    return FoldedFindings(shown=shown, folds=list(folds.values()))
