"""Find which of a study's earlier versions cannot be pooled with its latest, as a whole or in one question."""

from collections.abc import Sequence

from surveys.definitions.answer_scales import find_worded_scales, has_same_scale
from surveys.definitions.studies import Definition
from surveys.models import Version


def find_other_designs(versions: Sequence[Version], latest: Definition) -> list[Version]:
    """List the versions that had other factors or conditions."""
    return [version for version in versions if version.definition.design_keys != latest.design_keys]


def find_other_scales(versions: Sequence[Version], latest: Definition) -> dict[str, list[Version]]:
    """For each question that is read as points on a scale, list the versions that had another: 5 of 5 is not 5 of 7."""
    worded_scales = find_worded_scales(latest)
    versions_by_key: dict[str, list[Version]] = {}
    for key, question in latest.questions_by_key.items():
        if not (question.kind == "likert" or question.reverse or key in worded_scales):
            continue
        for version in versions:
            earlier = version.definition.questions_by_key.get(key)
            if earlier and not has_same_scale(earlier, question):
                versions_by_key.setdefault(key, []).append(version)
    return versions_by_key
