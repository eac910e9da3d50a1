"""Compile the committee's kernels ahead of somebody's first judgement."""

import numba

from smarthome.objections.committee import Committee
from smarthome.objections.situations import CONCERNS, Situation, load_factors


def compile_committee() -> None:
    """Let a committee hear one made-up judgement. numba keeps what it compiles for that."""
    if numba.config.DISABLE_JIT:
        return
    first_levels = {key: next(iter(factor.levels)) for key, factor in load_factors().items()}
    committee = Committee([Situation(**first_levels)], CONCERNS[0])
    committee.observe_judgement(0, objects=True)
    committee.vote()
