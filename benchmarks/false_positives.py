"""How often a report's tests find an effect in simulated studies that have none. It should be one time in twenty.

Run it as `python -m benchmarks.false_positives [STUDIES]`.
"""

import sys
from dataclasses import replace

from threadpoolctl import threadpool_limits

from benchmarks.vignette_studies import VignetteStudy
from recommender.statistics.estimates import SIGNIFICANCE_LEVEL
from recommender.statistics.mixed.models import fit_mixed_model, run_term_test

DEFAULT_STUDIES = 1000
SHARED = VignetteStudy(is_fixed_list=True, vignette_sd=0.6)
# Each design, and the term that is tested in it.
CASES = {
    "Random vignettes": (VignetteStudy(), ("place",)),
    "Random vignettes, 20 people": (VignetteStudy(people=20), ("place",)),
    "Random vignettes, 3 for each person": (VignetteStudy(people=300, each=3), ("place",)),
    "Random vignettes, 12 levels": (VignetteStudy(predictors=("kind", "topic")), ("topic",)),
    "A factor between people": (VignetteStudy(people=60), ("framing",)),
    "People differ in their slopes": (VignetteStudy(slope_sd=1), ("kind",)),
    "The same, an interaction": (VignetteStudy(slope_sd=1, effect=1), ("kind", "framing")),
    "12 shared vignettes": (SHARED, ("kind",)),
    "6 shared vignettes": (replace(SHARED, each=6, predictors=("kind",)), ("kind",)),
    "36 shared vignettes, 12 levels": (replace(SHARED, people=60, each=36, predictors=("topic",)), ("topic",)),
    "12 shared vignettes without quirks": (replace(SHARED, vignette_sd=0), ("kind",)),
    "12 shared vignettes, an interaction": (replace(SHARED, effect=1), ("kind", "place")),
    "12 shared vignettes, between people": (SHARED, ("framing",)),
    "12 shared vignettes, and slopes": (replace(SHARED, people=40, vignette_sd=0.4, slope_sd=1), ("kind",)),
    "Ordinal": (VignetteStudy("ordinal", effect=1), ("place",)),
    "Ordinal, between people": (VignetteStudy("ordinal", people=60), ("framing",)),
    "Ordinal, slopes": (VignetteStudy("ordinal", slope_sd=1), ("place",)),
    "Ordinal, 12 shared vignettes": (replace(SHARED, family="ordinal"), ("place",)),
    "Linear, slopes": (VignetteStudy("linear", slope_sd=1), ("place",)),
    "Linear, 12 shared vignettes": (replace(SHARED, family="linear"), ("kind",)),
}


def measure_share_significant(study: VignetteStudy, term: tuple[str, ...], n_studies: int) -> float:
    n_significant = 0
    for seed in range(n_studies):
        test = run_term_test(study.simulate(seed), study.formula, *term)
        assert test.p is not None, test.note
        n_significant += test.is_significant
    return n_significant / n_studies


def measure_share_of_intervals_missing(study: VignetteStudy, name: str, n_studies: int) -> tuple[float, float]:
    """Return how often the model's interval for a level, which is lme4's, excludes no effect, and the cautious one."""
    n_by_model = 0
    n_cautious = 0
    for seed in range(n_studies):
        contrast = fit_mixed_model(study.simulate(seed), study.formula).compare_levels(name, "1", "0")
        assert contrast
        n_by_model += contrast.compute_p() < SIGNIFICANCE_LEVEL
        n_cautious += contrast.compute_p(is_cautious=True) < SIGNIFICANCE_LEVEL
    return n_by_model / n_studies, n_cautious / n_studies


def main() -> None:
    n_studies = int(sys.argv[1]) if len(sys.argv) > 1 else DEFAULT_STUDIES
    print("| Design | The test | The model's interval | The cautious interval |\n|---|---|---|---|")
    with threadpool_limits(limits=1):
        for name, (study, term) in CASES.items():
            cells = [name, f"{measure_share_significant(study, term, n_studies):.1%}", "", ""]
            if len(term) == 1:
                cells[2:] = [f"{share:.1%}" for share in measure_share_of_intervals_missing(study, term[0], n_studies)]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
