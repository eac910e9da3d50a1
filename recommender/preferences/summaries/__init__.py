"""Settings and changes in the words that a person would use.

A summary is short and true, and leaves things out: `summarise`. The name of a rule is short too: `name_rule`. A list
leaves nothing out: `list_in_words`.
"""

from recommender.preferences.summaries.rule_names import list_in_words, name_rule
from recommender.preferences.summaries.summary import Summary, summarise

__all__ = ["Summary", "list_in_words", "name_rule", "summarise"]
