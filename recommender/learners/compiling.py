"""Compile the learners ahead of their first run, and tell whether that has been done.

Learning works without this, since a function is compiled on its first call. But a run then waits without saying why,
and each process that starts meanwhile does the same work.
"""

import shutil

from recommender.c45.compiled.cache_folder import find_cache_folder

# An empty file in the cache folder, which is written last.
FINISHED_MARK = "finished"
# Between them, these call every compiled function.
COMPILED_METHODS = ("fit", "agglomerative")


def is_compiled() -> bool:
    """Tell whether `compile_learners` has finished for the present source. This takes a few milliseconds."""
    return (find_cache_folder() / FINISHED_MARK).exists()


def compile_learners() -> None:
    """Compile what the cache lacks, by learning from a few made-up people, and delete what is out of date."""
    # Imported here so that asking `is_compiled` loads no numerical library.
    from recommender.learners.made_up_people import make_up_decisions
    from recommender.learners.recipes import Recipe
    from recommender.learners.training import train

    data = make_up_decisions(people=6, each=8)
    for method in COMPILED_METHODS:
        train(data, Recipe(method=method, profiles=2, starts=1))

    folder = find_cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FINISHED_MARK).touch()
    for sibling in folder.parent.iterdir():
        if sibling != folder:
            shutil.rmtree(sibling, ignore_errors=True)
