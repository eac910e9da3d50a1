"""More figures for `personal`, on the public data sets in $PRIVET_SHARED. Run: python -m benchmarks.personal"""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from recommender import learn, read_decisions
from recommender.data.importing.reading import read_tidy_table
from recommender.evaluation.assessment import assess
from recommender.learners.recipes import Recipe

FOLDER = Path(os.environ.get("PRIVET_SHARED", "../shared")) / "data" / "decisions"
FACTORS = {
    "chatbot-vignettes": ["recipient", "location", "purpose", "content", "consent", "anonymity", "pii"],
    "ai-agent-permissions": ["domain", "recipient", "data_type", "necessity"],
    "photo-attributes": ["group", "attribute"],
}
FOLDS = 5


def by_query() -> float:
    """Wu et al.'s task: people are known, and a fifth of each one's queries is held out at a time."""
    table = pd.read_csv(FOLDER / "ai-agent-permissions/decisions-paper-subset.csv", dtype=str, keep_default_na=False)
    queries = table[["participant", "query_id"]].drop_duplicates().sample(frac=1, random_state=0)
    table = table.merge(queries.assign(fold=queries.groupby("participant").cumcount() % FOLDS))
    hits = []
    for fold in range(FOLDS):
        known = table[table["fold"] != fold]
        model = learn(read_tidy_table(known.astype(str), FACTORS["ai-agent-permissions"]), "personal")
        for person, rows in table[table["fold"] == fold].groupby("participant"):
            hits += list(model.predict(rows, known[known["participant"] == person]) == (rows["decision"] == "allow"))
    return float(np.mean(hits))


def main() -> None:
    for name, factors in FACTORS.items():
        result = assess(read_decisions(FOLDER / name / "decisions.csv", factors), Recipe(method="personal"))
        summary = result.summary
        calibration = result.calibration
        assert calibration
        assert summary.curves
        print(
            f"{name}: model {summary.scores.accuracy:.1%}, rules and exceptions {summary.settings_accuracy:.1%}, "
            f"unasked {summary.scores.unasked:.1%}, calibration gap {calibration.error:.1%}, "
            f"Brier {calibration.brier:.3f}, "
            f"five chosen {summary.curves.chosen[5]:.1%}, five random {summary.curves.random[5]:.1%}",
            flush=True,
        )
        assert summary.in_use
        for asking, trade in summary.in_use.trades.items():
            print(
                f"  in use, asking {asking}: asks {trade.asks:.1%}, right otherwise {trade.right:.1%}, "
                f"refusals allowed {trade.refusals_allowed:.1%}"
            )
    print(f"Wu et al.'s subset, folds by query: {by_query():.1%}")


if __name__ == "__main__":
    main()
