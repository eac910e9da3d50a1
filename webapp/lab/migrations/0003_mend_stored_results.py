import gzip
import json
import re
from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import F, Q

CLAIM = re.compile(r"Learned from [\d,]+ decisions of ([\d,]+) ((?:simulated )?people)\.")

# One person's answers in a form that can be compared: each is a scenario's levels, and whether it was allowed.
Answers = tuple[tuple[tuple[tuple[str, str], ...], bool], ...]


def mend_results(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    outdated_runs = rows("lab.Run").exclude(digest=F("data_set__digest"))
    for published in rows("preferences.PublishedSet").filter(shipped=False):
        candidates = rows("lab.Candidate").filter(run__in=outdated_runs, run__created__lt=published.published)
        correct_claim(published, candidates)
    outdated_runs.delete()

    # Only a data set of visitors' answers has neither a study nor a mapping, and is not simulated.
    for data_set in rows("lab.DataSet").filter(study=None, mapping="", simulated=False).iterator(1):
        is_managed = Q(preferences__domain__owner=data_set.owner_id) | Q(preferences__domain__owner=None)
        contributions = rows("preferences.Contribution").filter(is_managed).order_by("pk")
        link_contributions(data_set, contributions, rows("lab.CopiedContribution"))


def correct_claim(published: Any, outdated_candidates: Any) -> None:
    """A set that was published after a withdrawal named the people who were left, not those it was learned from."""
    document = json.loads(published.document)
    claim = CLAIM.fullmatch(document["origin"])
    if claim is None:
        return
    claimed = int(claim[1].replace(",", ""))
    exact = people_behind(document, outdated_candidates)
    in_groups = Counter[str]()
    for profile in document["profiles"]:
        in_groups[profile["group"]] += profile["people"] or 0
    fewest = max(in_groups.values(), default=0)
    if exact > claimed:
        document["origin"] = f"Learned from the decisions of {exact:,} {claim[2]}."
    elif fewest > claimed:
        document["origin"] = f"Learned from the decisions of at least {fewest:,} {claim[2]}."
    else:
        return
    published.document = json.dumps(document)
    published.save()


def people_behind(profile_set: dict[str, Any], candidates: Any) -> int:
    """Count the people of the candidate that the set was published from, or 0 if it is not among these."""
    for candidate in candidates.iterator(1):
        result = json.loads(candidate.outcome)
        if any(as_learned(offer["profile_set"]) == as_learned(profile_set) for offer in result["offers"]):
            return len(result["summary"]["tally"]["counts"])
    return 0


def as_learned(profile_set: dict[str, Any]) -> object:
    return profile_set["population"], [(profile["rules"], profile["people"]) for profile in profile_set["profiles"]]


def link_contributions(data_set: Any, contributions: Any, links: Any) -> None:
    """Visitors are found by their answers. Those who gave the same ones are interchangeable."""
    unlinked = people_by_answers(json.loads(gzip.decompress(data_set.content)))
    for contribution in contributions:
        answers = [(answer["scenario"], answer["decision"] == "allow") for answer in contribution.answers]
        if same := unlinked[comparable(answers)]:
            links.create(data_set=data_set, contribution=contribution, participant=same.pop())


def people_by_answers(content: dict[str, Any]) -> dict[Answers, list[str]]:
    by_person = defaultdict(list)
    for row, person in enumerate(content["person"]):
        columns = zip(content["factors"], content["codes"], strict=True)
        scenario = {factor: levels[codes[row]] for (factor, levels), codes in columns}
        by_person[content["participants"][person]].append((scenario, bool(content["allowed"][row])))
    people = defaultdict(list)
    for name, answers in by_person.items():
        people[comparable(answers)].append(name)
    return people


def comparable(answers: list[tuple[dict[str, str], bool]]) -> Answers:
    return tuple(sorted((tuple(sorted(scenario.items())), allowed) for scenario, allowed in answers))


class Migration(migrations.Migration):
    dependencies = [("lab", "0002_copied_contributions")]

    operations = [migrations.RunPython(mend_results, migrations.RunPython.noop)]
