"""Accuracy of `attitude` for new people, on the public data sets with attitudes. Run: python -m benchmarks.attitude

It compares the dissertation's one tree with a tree for each cluster, and placing a person by ratings with placing
them by decisions.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from benchmarks.personal import FACTORS, FOLDER
from recommender import read_decisions
from recommender.base.progress import ignore_progress
from recommender.data.decisions import Decisions
from recommender.evaluation.cross_validation import CrossValidation
from recommender.learners.attitude_clustering import group_by_attitude
from recommender.learners.grouping import Grouping
from recommender.learners.recipes import Recipe
from recommender.learners.training import use_one_thread
from recommender.learners.tree_profiles import TreeProfileLearner
from recommender.models.interface import Model
from recommender.models.profile_model import ProfileModel

WIFI_ATTITUDES = [
    *("decline_difficulty", "private_benefit", "participant_benefit", "public_benefit", "disproportionality"),
    *("sensitivity", "risk_of_harm", "trust", "security", "ongoing_control", "respect_for_privacy"),
]
# Each set's factors and attitudes. A column `rating` is no attitude, since the decision was made from it.
DATA_SETS = {
    "chatbot-vignettes": (FACTORS["chatbot-vignettes"], ["concern"]),
    "wifi-tracking": (["scenario"], WIFI_ATTITUDES),
}
# Each seed deals the people into folds anew.
SEEDS = range(10)


class SeparateTreeLearner(TreeProfileLearner):
    """Has the same clusters as `attitude`, and grows a tree for each."""

    @cached_property
    def _grouping(self) -> Grouping:
        return replace(group_by_attitude(self.data, self.recipe, ignore_progress), has_joint_tree=False)


def measure(data: Decisions, recipe: Recipe) -> dict[str, float]:
    """Return each variant's accuracy in percent, and the nodes in its mean profile."""
    validation = CrossValidation.of(data, recipe.seed)
    joint = [TreeProfileLearner(fold.training, recipe).build_model() for fold in validation.folds]
    separate = [SeparateTreeLearner(fold.training, recipe).build_model() for fold in validation.folds]
    models_by_variant: dict[str, Sequence[Model]] = {
        "one tree": joint,
        "a tree for each": separate,
        "one tree, placed by decisions": [ProfileModel(model.factors, model.profiles) for model in joint],
        "no clusters": validation.train(Recipe(method="tree", seed=recipe.seed)),
        "fit": validation.train(Recipe(method="fit", profiles=recipe.profiles, seed=recipe.seed)),
    }
    figures = {}
    for variant, models in models_by_variant.items():
        figures[variant] = 100 * validation.measure(models).scores.accuracy
    figures["optimistic"] = 100 * TreeProfileLearner(data, recipe).measure_optimistic_accuracy()
    figures["nodes of one tree"] = count_nodes(joint)
    figures["nodes of a tree for each"] = count_nodes(separate)
    return figures


def count_nodes(models: list[ProfileModel]) -> float:
    sizes = []
    for model in models:
        sizes += [tree.size for tree in model.trees]
    return float(np.mean(sizes))


def main() -> None:
    for name, (factors, attitudes) in DATA_SETS.items():
        data = read_decisions(FOLDER / name / "decisions.csv", factors, attitudes)
        for profiles in (3, 5):
            runs = []
            for seed in SEEDS:
                recipe = Recipe(method="attitude", profiles=profiles, seed=seed)
                with use_one_thread(recipe):
                    runs.append(measure(data, recipe))
            print(f"{name}, {profiles} clusters: mean and standard deviation over {len(SEEDS)} seeds")
            for figure in runs[0]:
                values = [run[figure] for run in runs]
                print(f"  {figure}: {np.mean(values):.1f} ({np.std(values, ddof=1):.1f})", flush=True)


if __name__ == "__main__":
    main()
