"""The table of learning methods.

The Python interface, the commands, the lab's form, comparisons and charts all read `METHODS`, so a new method needs
only a function and a row here. A row names that function in one of two ways:

- `learner`: a function `(data, recipe, progress)` that returns the finished model. For a set of profiles that is a
  `ProfileModel`, and `build_group_profiles` makes its profiles from the groups and their rules.
- `grouper`: a function `(data, recipe, progress)` that only sorts people into groups, and returns a `Grouping`.
  Each group then gets a decision tree as its profile.

Functions are named as "module:function" and imported on first use, because the web process reads this table and
must never import numba or scikit-learn.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from recommender.data.decisions import Decisions
from recommender.data.domain_inference import find_checklist_factors

# The fields of a recipe that only some methods use. Every method uses the seed, which deals the folds.
Parameter = Literal["profiles", "confidence", "starts", "rules", "layout"]


@dataclass(frozen=True)
class Requirement:
    """Something that a method needs of the data, beyond decisions."""

    is_met_by: Callable[[Decisions], bool]
    description: str  # Completes the sentence "<method> needs ...".
    # Whether a researcher could add it to the same data. If so, a comparison says that it left the method out.
    can_be_added: bool = False


CHECKLIST = Requirement(
    is_met_by=lambda data: bool(find_checklist_factors(data)),
    description="a checklist: two factors, with each item in exactly one group.",
)
RATINGS = Requirement(
    is_met_by=lambda data: bool(data.ratings),
    description=(
        "ratings: columns of numbers that say how people felt about each scenario. "
        "Tick them when you upload, or name them with --ratings."
    ),
    can_be_added=True,
)


class Workload(NamedTuple):
    """The sizes of a data set that time grows with. In a `Cost`, the seconds for one unit of each."""

    fixed: float = 0  # Always 1.
    decisions: float = 0  # In thousands.
    scenarios: float = 0  # Distinct scenarios times factors, in thousands.
    merging: float = 0  # Pairs of people to merge, times the levels in a person's decisions, in millions.
    interviews: float = 0  # The decisions of the people who are interviewed.
    rule_searches: float = 0  # Those people times the scenarios that their rules are fitted to, in thousands.


NO_COST = Workload()
# Building a few trees for each fold, and scoring them.
ASSESSING_COST = Workload(fixed=0.04, decisions=0.006)


@dataclass(frozen=True)
class Cost:
    """Rough seconds on one core to learn and assess recipes. `evaluation/durations.py` adds them up."""

    per_recipe: Workload = ASSESSING_COST
    per_start: Workload = NO_COST
    per_job: Workload = NO_COST  # What the recipes of one job share.


# Learning the populations, and inferring what each interviewed person's answers say.
POPULATION_COST = Workload(fixed=0.3, decisions=0.35, interviews=0.0012)


@dataclass(frozen=True)
class Grid:
    """The values that a comparison tries, for a method that has these parameters."""

    profiles: tuple[int, ...] = (2, 3, 4, 5, 6)
    starts: int | None = None  # None is the method's default.


@dataclass(frozen=True, kw_only=True)
class Method:
    """One way to learn from decisions, and everything that the rest of Privet needs to know about it."""

    key: str  # Stored with every run, so it never changes.
    label: str  # What the lab's form calls it.
    learner: str = "recommender.learners.tree_profiles:learn_tree_profiles"
    grouper: str = ""  # Needed by the default learner, and by no other.
    parameters: tuple[Parameter, ...] = ()
    default_starts: int = 1
    requires: Requirement | None = None
    cost: Cost = Cost()
    quick_grid: Grid = Grid()
    full_grid: Grid = Grid()
    # A baseline gives everyone the same default. Profiles are said to help only if they beat every baseline.
    is_baseline: bool = False
    # Whether a result also shows accuracy against the number of questions answered, which is slow to measure.
    has_question_curves: bool = False
    # Whether it is built on the population of `personal`, which recipes with the same seed can share.
    learns_population: bool = False
    # Its points in charts. The shape is one of Vega-Lite's, and tells methods apart without colour.
    colour: str = "#000000"
    shape: str = "circle"

    def uses(self, parameter: Parameter) -> bool:
        return parameter in self.parameters

    @property
    def needs_ratings(self) -> bool:
        return self.requires is RATINGS

    def explain_unmet_requirement(self, data: Decisions) -> str:
        """Say what this method needs that the data lacks. The text is empty if nothing is lacking."""
        if self.requires is None or self.requires.is_met_by(data):
            return ""
        return f"{self.key} needs {self.requires.description}"


def gettext_noop(message: str) -> str:
    """Mark a text for `makemessages`. It is translated where it is shown."""
    return message


# From the simplest to the most elaborate.
_TABLE = (
    Method(
        key="deny-all",
        label=gettext_noop("Deny all"),
        grouper="recommender.learners.baselines:deny_all",
        is_baseline=True,
        colour="#444444",
        shape="triangle-down",
    ),
    Method(
        key="allow-all",
        label=gettext_noop("Allow all"),
        grouper="recommender.learners.baselines:allow_all",
        is_baseline=True,
        colour="#888888",
        shape="triangle-up",
    ),
    Method(
        key="one-rule",
        label=gettext_noop("One rule: a default by one factor"),
        grouper="recommender.learners.baselines:share_one_rule",
        is_baseline=True,
        colour="#7a4b00",
        shape="triangle-left",
    ),
    Method(
        key="tree",
        label=gettext_noop("Tree: one default for everyone"),
        grouper="recommender.learners.baselines:share_one_tree",
        parameters=("confidence",),
        is_baseline=True,
        colour="#cc79a7",
        shape="triangle-right",
    ),
    Method(
        key="attitude",
        label=gettext_noop("Attitude: group by ratings"),
        grouper="recommender.learners.attitude_clustering:group_by_attitude",
        parameters=("profiles", "confidence", "starts"),
        default_starts=10,
        requires=RATINGS,
        cost=Cost(per_recipe=Workload(fixed=0.14, decisions=0.016)),
        colour="#d99000",
        shape="diamond",
    ),
    Method(
        key="agglomerative",
        label=gettext_noop("Agglomerative: merge people’s trees"),
        grouper="recommender.learners.agglomerative_clustering:group_by_merging",
        parameters=("profiles", "confidence", "starts"),
        default_starts=10,
        cost=Cost(per_job=Workload(merging=0.08), per_start=Workload(fixed=0.005, merging=0.025)),
        quick_grid=Grid(starts=2),
        full_grid=Grid(starts=20),
        colour="#56a4d9",
        shape="cross",
    ),
    Method(
        key="fit",
        label=gettext_noop("Fit: the tree that fits best"),
        grouper="recommender.learners.fit_clustering:group_by_fit",
        parameters=("profiles", "confidence", "starts"),
        default_starts=50,
        cost=Cost(per_start=Workload(fixed=0.004, decisions=0.0001, scenarios=0.0004)),
        quick_grid=Grid(starts=20),
        colour="#0062a2",
        shape="square",
    ),
    Method(
        key="kmodes",
        label=gettext_noop("K-modes: a checklist’s subprofiles"),
        learner="recommender.learners.subprofiles:learn_subprofiles",
        parameters=("profiles",),
        requires=CHECKLIST,
        cost=Cost(per_recipe=Workload(fixed=2, interviews=0.0011)),
        # It finds its own number of subprofiles, up to this limit.
        quick_grid=Grid(profiles=(5,)),
        full_grid=Grid(profiles=(5,)),
        colour="#6a3d9a",
        shape="diamond",
    ),
    Method(
        key="compact",
        label=gettext_noop("Compact: small profiles"),
        learner="recommender.learners.compact:learn_compact",
        parameters=("profiles", "starts", "rules", "layout"),
        default_starts=4,
        cost=Cost(per_job=POPULATION_COST, per_recipe=Workload(fixed=0.3, decisions=0.1, interviews=0.0006)),
        quick_grid=Grid(profiles=(3, 5)),
        has_question_curves=True,
        learns_population=True,
        colour="#00845f",
        shape="circle",
    ),
    Method(
        key="personal",
        label=gettext_noop("Personal: made for each"),
        learner="recommender.learners.personal:learn_personal",
        cost=Cost(per_job=POPULATION_COST, per_recipe=Workload(fixed=0.1, rule_searches=0.0055)),
        has_question_curves=True,
        learns_population=True,
        colour="#c84a00",
        shape="triangle-up",
    ),
)
METHODS = {method.key: method for method in _TABLE}

# What the Python interface learns by, unless it is told otherwise.
DEFAULT_METHOD = "fit"
# What the lab's form offers first.
RECOMMENDED_METHOD = "compact"
RECOMMENDED_FOR_CHECKLISTS = "kmodes"


def find_methods_using(parameter: Parameter) -> list[str]:
    """Return the keys of the methods on which a parameter has an effect."""
    return [method.key for method in METHODS.values() if method.uses(parameter)]
