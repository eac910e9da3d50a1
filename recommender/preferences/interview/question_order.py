"""Which questions cannot wait, and which would feel like a repeat, whatever each is worth to the model.

`situations` are the codes of the possible questions, and `asked` those of the replies so far. All have 0 for a step.
"""

from collections.abc import Sequence

import numpy as np

from recommender.base.arrays import Flags, Ints
from recommender.domain.domains import Domain
from recommender.domain.sampling import encode_in_domain, flag_sensitive
from recommender.preferences.interview.questions import Said

# With an ordered factor, at most this many sensitive levels get a question whatever it is worth.
SENSITIVE_LEVELS = 2
# Without one, at most this many headings of sensitive levels do.
SENSITIVE_HEADINGS = 3


def flag_due(domain: Domain, situations: Ints, said: Sequence[Said], questions_left: int) -> Flags:
    """Flag the situations about sensitive data whose question cannot wait."""
    if domain.ordered_factor:
        return _flag_due_levels(domain, situations, said, questions_left)
    return _flag_due_headings(domain, situations, said, questions_left)


def flag_same_subject(domain: Domain, situations: Ints, asked: Ints) -> Flags:
    """Flag the situations that share with one earlier question both of the two factors that have the most levels.

    Those are what a person remembers a question by, such as "the heating and my phone".
    """
    columns = [column for column, factor in enumerate(domain.factors) if not factor.ordered]
    columns.sort(key=lambda column: -len(domain.factors[column].keys))
    subject = columns[:2]
    is_shared = _merge_map_rows(domain, situations)[:, None, subject] == _merge_map_rows(domain, asked)[:, subject]
    return np.asarray(is_shared.all(axis=2).any(axis=1))


def flag_third_in_a_row(domain: Domain, situations: Ints, asked: Ints) -> Flags:
    """Flag the situations with a level that both of the last two questions had, unless it means "none"."""
    is_third = np.zeros(len(situations), dtype=bool)
    questions = list(dict.fromkeys(map(tuple, asked.tolist())))
    if len(questions) < 2:
        return is_third
    before_last, last = _merge_map_rows(domain, np.array(questions[-2:]))
    merged = _merge_map_rows(domain, situations)
    for column, factor in enumerate(domain.factors):
        has_choice = not factor.ordered and len(factor.keys) > 2
        if has_choice and before_last[column] == last[column] and not factor.levels[last[column]].absent:
            is_third |= merged[:, column] == last[column]
    return is_third


def flag_same_row(domain: Domain, situations: Ints, asked: Ints) -> Flags:
    """Flag the situations in the last question's row of the map, where a row stands for several levels."""
    if not len(asked) or not domain.map or not domain.map.rows.bands:
        return np.zeros(len(situations), dtype=bool)
    column = domain.position(domain.map.rows.factor)
    return np.asarray(_merge_map_rows(domain, situations)[:, column] == _merge_map_rows(domain, asked)[-1, column])


def _merge_map_rows(domain: Domain, codes: Ints) -> Ints:
    """Give the levels that share a row of the map one code, since "voice" and "voice to tell age" feel alike."""
    merged = codes.copy()
    if domain.map:
        factor = domain.factor(domain.map.rows.factor)
        column = domain.position(factor.key)
        for band in domain.map.rows.bands:
            band_codes = [factor.keys.index(key) for key in band.levels]
            merged[np.isin(codes[:, column], band_codes), column] = band_codes[0]
    return merged


def _flag_due_levels(domain: Domain, situations: Ints, said: Sequence[Said], questions_left: int) -> Flags:
    """The first sensitive level opens the interview.

    If the person lets it leave, its like could follow unasked, so the next level is due before the questions run out.
    """
    sensitive = []
    for factor in domain.factors:
        if not factor.ordered:
            sensitive += [(factor, level.key) for level in factor.levels if level.sensitive]
    unasked = []
    for factor, level in sensitive[:SENSITIVE_LEVELS]:
        if all(reply.scenario.get(factor.key) != level for reply in said):
            unasked.append((factor, level))
    allowed = [domain.scenario(reply.scenario) for reply in said if reply.decision == "allow"]
    lets_it_leave = flag_sensitive(domain, encode_in_domain(domain, allowed)).any()

    is_due = np.zeros(len(situations), dtype=bool)
    if not said:
        unasked = unasked[:1]
    elif not lets_it_leave or len(unasked) < questions_left:
        return is_due
    for factor, level in unasked:
        is_due |= situations[:, domain.position(factor.key)] == factor.keys.index(level)
    return is_due


def _flag_due_headings(domain: Domain, situations: Ints, said: Sequence[Said], questions_left: int) -> Flags:
    """A heading of sensitive levels stays closed until the person allows one of them.

    So once they have allowed anything, each closed heading is due before the questions run out.
    """
    codes_by_heading: dict[tuple[int, str], list[int]] = {}
    for column, factor in enumerate(domain.factors):
        for code, level in enumerate(factor.levels):
            if level.sensitive:
                codes_by_heading.setdefault((column, level.heading), []).append(code)
    allowed = encode_in_domain(domain, [domain.scenario(reply.scenario) for reply in said if reply.decision == "allow"])

    closed = []
    for (column, _heading), codes in list(codes_by_heading.items())[:SENSITIVE_HEADINGS]:
        if not np.isin(allowed[:, column], codes).any():
            closed.append(np.isin(situations[:, column], codes))
    if not len(allowed) or not 0 < questions_left <= len(closed):
        return np.zeros(len(situations), dtype=bool)
    return np.asarray(np.any(closed, axis=0))
