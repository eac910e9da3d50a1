"""The most people that the costliest steps take. Estimates of time need these too, without the steps' libraries."""

# Merging costs the square of the people. Past these limits a sample is merged, and the others join the best tree.
MAX_MERGED_PEOPLE = 700
MAX_MERGED_ROWS = 20_000

# Some figures need a model updated for each person and each question, so they come from a sample of people.
MAX_INTERVIEWED = 320
