"""Check the prior that is built from profiles alone, on the public data sets in $PRIVET_SHARED.

Run: python -m benchmarks.profile_prior [FOLDER]. Learning takes minutes, so its results are kept in FOLDER if given.

People are dealt into five folds. `compact` learns profiles without one fold, and all else that it learned is thrown
away. Each held-out person answers five questions, chosen from one half of their decisions, and is scored on the other.
"""

import hashlib
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.personal import FACTORS, FOLDER, FOLDS
from recommender import learn
from recommender.data.decisions import Decisions
from recommender.data.domain_inference import infer_domain
from recommender.data.importing.reading import read_tidy_table
from recommender.domain.profiles import ProfileSet
from recommender.models.interface import Model
from recommender.models.opinions.model import OpinionModel
from recommender.models.profile_model import ProfileModel

QUESTIONS = 5


def digest(text: object) -> str:
    return hashlib.sha256(str(text).encode()).hexdigest()


def read_and_split(name: str) -> pd.DataFrame:
    """Read a data set, and add the columns `fold` and `askable`, which are the same on every machine."""
    table = pd.read_csv(FOLDER / name / "decisions.csv", dtype=str, keep_default_na=False)
    table = table[["participant", *FACTORS[name], "decision"]]
    table = table.iloc[sorted(range(len(table)), key=digest)].reset_index(drop=True)
    people = sorted(set(table["participant"]), key=digest)
    table["fold"] = table["participant"].map({person: number % FOLDS for number, person in enumerate(people)})
    table["askable"] = table.groupby("participant").cumcount() % 2 == 0
    return table


def learn_profiles(training: Decisions, kept_in: Path) -> ProfileSet:
    if not kept_in.exists():
        model = learn(training, "compact")
        assert isinstance(model, ProfileModel)
        kept_in.write_text(ProfileSet(profiles=tuple(model.profiles)).model_dump_json())
    return ProfileSet.model_validate_json(kept_in.read_text())


def choose_answers(model: Model, askable: pd.DataFrame) -> pd.DataFrame:
    """Return the rows that a model asks about, one after another."""
    asked: list[int] = []
    for _ in range(min(QUESTIONS, len(askable))):
        unasked = askable.drop(index=asked)
        asked.append(unasked.index[model.next_question(unasked, askable.loc[asked])])
    return askable.loc[asked]


def measure(name: str, folder: Path) -> dict[str, list[float]]:
    """Return each model's accuracy after five questions, and with all of the askable half."""
    table = read_and_split(name)
    columns = [*FACTORS[name], "decision"]
    hits_after_five = defaultdict[str, list[bool]](list)
    hits_after_all = defaultdict[str, list[bool]](list)
    for fold in range(FOLDS):
        training = read_tidy_table(table.loc[table["fold"] != fold, ["participant", *columns]], FACTORS[name])
        profiles = learn_profiles(training, folder / f"{name}-{fold}.json").profiles
        models = {
            "placing in a profile": ProfileModel(training.factors, list(profiles)),
            "prior from the profiles": OpinionModel.from_profiles(infer_domain(training), profiles),
        }
        for _person, rows in table[table["fold"] == fold].groupby("participant"):
            askable = rows.loc[rows["askable"], columns]
            scored = rows.loc[~rows["askable"], columns]
            if scored.empty:
                continue
            wanted = (scored["decision"] == "allow").to_numpy()
            for label, model in models.items():
                hits_after_five[label].extend(model.predict(scored, choose_answers(model, askable)) == wanted)
                hits_after_all[label].extend(model.predict(scored, askable) == wanted)
    return {label: [float(np.mean(hits_after_five[label])), float(np.mean(hits_after_all[label]))] for label in models}


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary_folder:
        folder = Path(sys.argv[1] if len(sys.argv) > 1 else temporary_folder)
        folder.mkdir(exist_ok=True)
        for name in FACTORS:
            for label, (after_five, after_all) in measure(name, folder).items():
                print(f"{name}, {label}: five questions {after_five:.1%}, all answers {after_all:.1%}", flush=True)


if __name__ == "__main__":
    main()
