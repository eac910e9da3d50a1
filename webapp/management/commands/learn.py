"""`privet learn`: learn by one method from a file, and print the result."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.text import slugify

from recommender import builtin
from recommender.base.errors import InputError
from recommender.data.decisions import Decisions
from recommender.data.domain_inference import infer_domain
from recommender.domain.bundle_checks import write_loadable
from recommender.domain.bundles import Bundle
from recommender.domain.interviewed import Interviewed
from recommender.domain.profiles import Profile, ProfileSet
from recommender.evaluation.assessment import assess
from recommender.evaluation.complete_sets import describe_interviewed
from recommender.evaluation.figure_text import format_figures, format_share
from recommender.evaluation.learned_bundles import learn_bundle
from recommender.evaluation.results import Result
from recommender.learners.methods import METHODS, find_methods_using
from recommender.learners.recipes import Recipe
from webapp.management.base import NO_BETTER, FileCommand
from webapp.management.progress_bars import progress_bar

ASKING_LABELS = {"less": "Asking less", "usual": "By default", "more": "Asking more"}
# The fields of a profile set that a person words, by the option that gives each.
SET_WORDS = {"set_key": "key", "set_name": "name", "origin": "origin", "credit": "credit"}


class Command(FileCommand):
    help = "Learn profiles from a file of decisions, and measure them on people held out from learning."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        default = Recipe()
        default_starts = ", ".join(f"{key} {METHODS[key].default_starts}" for key in find_methods_using("starts"))
        with_rules = ", ".join(find_methods_using("rules"))
        with_layout = ", ".join(find_methods_using("layout"))

        parser.add_argument("--method", choices=list(METHODS), required=True)
        parser.add_argument("--profiles", type=int, metavar="K", help=f"at most this many (default {default.profiles})")
        parser.add_argument("--confidence", type=float, help=f"lower prunes more (default {default.confidence})")
        parser.add_argument("--starts", type=int, help=f"random starts (default: {default_starts})")
        parser.add_argument(
            "--rules", type=int, help=f"for {with_rules}: at most so many a profile (default {default.rules})"
        )
        parser.add_argument(
            "--layout", help=f"for {with_layout}: keep to what this layout of a built-in domain can express"
        )
        parser.add_argument("--seed", type=int, metavar="N", help=f"default {default.seed}")

        sharing = parser.add_argument_group("a file that `privet domain load` and the Admin page take")
        sharing.add_argument("--out", type=Path, metavar="FILE", help="write the domain with what was learned")
        sharing.add_argument("--domain", help="a domain's YAML file, or a built-in key (default: the data's own)")
        sharing.add_argument("--set-key", metavar="KEY", help="default: the method")
        sharing.add_argument("--set-name", metavar="TEXT", help="the profile set's name")
        sharing.add_argument("--origin", metavar="TEXT", help="where the profiles come from, in words for visitors")
        sharing.add_argument("--credit", metavar="TEXT", help="whose data it is, and its licence")

    def report(self, data: Decisions, options: dict[str, Any]) -> dict[str, Any]:
        given = {name: options[name] for name in Recipe.model_fields if options.get(name) is not None}
        recipe = Recipe.read(given)
        self.compile_if_needed()
        interviewed = None
        if options["out"]:
            written, result = _learn_to_file(data, recipe, options)
            interviewed = written.interviewed
        else:
            _refuse_options_of_out(options)
            with progress_bar("Learning") as progress:
                result = assess(data, recipe, progress)
        return {
            **result.summary.scores.plain(),
            "refusals_allowed": result.summary.scores.refusals_allowed,
            **result.summary.model_dump(include={"recipe", "optimistic", "settings_accuracy", "curves", "in_use"}),
            **result.model_dump(include={"beats_default", "strategies", "calibration"}),
            "calibration_error": result.calibration.error if result.calibration else None,
            "profiles": [profile.model_dump(exclude={"allow_rates"}) for profile in result.profiles],
            "interviewed": interviewed.plain() if interviewed else None,
            "out": str(options["out"]) if options["out"] else None,
        }

    def lines(self, report: dict[str, Any]) -> list[str]:
        lines = format_figures(report)
        lines += _format_in_use(report["in_use"])
        if report["interviewed"]:
            lines += describe_interviewed(Interviewed.read(report["interviewed"]))
        if report["beats_default"] is False:
            lines.append(NO_BETTER)
        for profile in report["profiles"]:
            lines += ["", Profile.read(profile).to_text()]
        for strategy in report["strategies"]:
            lines += ["", *_format_strategy(strategy)]
        if report["out"]:
            lines += ["", f"Wrote {report['out']}."]
        return lines


def _refuse_options_of_out(options: dict[str, Any]) -> None:
    for name in ["domain", *SET_WORDS]:
        if options[name] is not None:
            raise InputError(f"--{name.replace('_', '-')} needs --out.")


def _learn_to_file(data: Decisions, recipe: Recipe, options: dict[str, Any]) -> tuple[ProfileSet, Result]:
    """Write the domain with the set that is learned for it."""
    out: Path = options["out"]
    if out.is_dir() or not out.parent.is_dir():
        raise InputError(f"Cannot write {out}. --out needs a file in a folder that exists.")
    if options["domain"] is None:
        given = Bundle(domain=infer_domain(data, key=slugify(out.stem) or "data", name=out.stem))
    elif options["domain"] in builtin.DOMAIN_KEYS:
        given = builtin.load_bundle(options["domain"])
    else:
        given = Bundle.from_yaml(Path(options["domain"]).read_bytes())

    with progress_bar("Learning") as progress:
        learned, result = learn_bundle(data, recipe, given.domain, progress)
    words = {field: options[option] for option, field in SET_WORDS.items() if options[option] is not None}
    bundle = learned.with_changes(profile_sets=[learned.profile_sets[0].with_changes(**words)])
    out.write_bytes(write_loadable(bundle))
    return bundle.profile_sets[0], result


def _format_in_use(in_use: dict[str, Any]) -> list[str]:
    lines = [f"In use, after five questions, for {in_use['people']} new people:"]
    for asking, trade in in_use["trades"].items():
        asks = f"asks {format_share(trade['asks'])}"
        right = f"right when it does not {format_share(trade['right'])}"
        refusals = f"refusals allowed {format_share(trade['refusals_allowed'])}"
        lines.append(f"  {ASKING_LABELS[asking]}: {asks}, {right}, {refusals}")
    return lines


def _format_strategy(strategy: dict[str, Any]) -> list[str]:
    """Format one way into a checklist, with the first question that it asks in each group."""
    lines = [f"{strategy['name']}: {strategy['accuracy']:.1%}"]
    for question in strategy["questions"]:
        asked = question["key"] or "no question helps"
        lines.append(f"  {question['group']}: {asked}")
    return lines
