"""The method `attitude`: k-means on each person's mean ratings (He's dissertation, section 5.5.4)."""

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from recommender.base.progress import Progress
from recommender.data.decisions import Decisions
from recommender.learners.grouping import Grouping, RatingClusters
from recommender.learners.recipes import Recipe


def group_by_attitude(data: Decisions, recipe: Recipe, progress: Progress) -> Grouping:
    means = pd.DataFrame(data.ratings).groupby(data.person).mean()  # (people, ratings)

    # Dividing by the spread makes each rating count equally, whatever its scale.
    deviations = means.std(ddof=0).replace(0, 1).fillna(1)
    spreads = np.asarray(deviations, dtype=np.float64)
    # Someone who never gave a rating is taken as average on it, and a rating that nobody gave as 0.
    complete_means = means.fillna(means.mean()).fillna(0)
    points = complete_means.to_numpy() / spreads

    distinct_points = len(np.unique(points, axis=0))
    k_means = KMeans(min(recipe.profiles, distinct_points), n_init=recipe.starts, random_state=recipe.seed)
    k_means.fit(points)
    clusters = RatingClusters(spreads, k_means.cluster_centers_)
    return Grouping(k_means.labels_, has_joint_tree=True, rating_clusters=clusters)
