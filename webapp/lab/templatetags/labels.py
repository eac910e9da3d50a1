"""Turn the keys in a learned result into the labels of its domain."""

from collections.abc import Iterable
from typing import NamedTuple

from django import template

from recommender.domain.domains import Domain
from recommender.domain.factors import Level
from recommender.domain.question_trees import Question
from recommender.evaluation.results import Strategy

register = template.Library()
register.filter("position", Domain.position)

# A checklist's first factor is the group, and its second the item.
ITEM_FACTOR = 1


class ItemRow(NamedTuple):
    label: str
    accuracies: list[float]  # One for each strategy.


class GroupRow(NamedTuple):
    label: str
    accuracies: list[float]  # One for each strategy.
    item_rows: list[ItemRow]


@register.simple_tag
def factor_label(domain: Domain, factor: str) -> str:
    return domain.factor(factor).label


@register.simple_tag
def level_label(domain: Domain, factor: str, level: str) -> str:
    return domain.factor(factor).level(level).label


@register.simple_tag
def level_labels(domain: Domain, factor: str, levels: list[str]) -> str:
    return ", ".join(level.label for level in domain.factor(factor).levels_in_order(levels))


@register.filter
def list_labels(levels: Iterable[Level], separator: str = " · ") -> str:
    return separator.join(level.label for level in levels)


@register.simple_tag
def strategy_rows(domain: Domain, strategies: list[Strategy]) -> list[GroupRow]:
    """Build the table of each strategy's accuracy, for every group of a checklist and for each of its items."""
    groups, items = domain.factors
    group_rows = []
    for group in groups.levels:
        item_rows = []
        for item in items.levels_in_order(domain.scope(group.key).levels(ITEM_FACTOR)):
            item_accuracies = [strategy.by_item[item.key] for strategy in strategies]
            item_rows.append(ItemRow(item.label, item_accuracies))
        group_accuracies = [strategy.by_group[group.key] for strategy in strategies]
        group_rows.append(GroupRow(group.label, group_accuracies, item_rows))
    return group_rows


@register.filter
def list_asked_items(first: Question) -> str:
    """Name what a question and its follow-ups ask about, with the threshold of each that is a scale."""
    names = []
    for question in first.walk():
        if question.scale:
            names.append(f"{question.key} (≤ {question.scale.threshold:g})")
        else:
            names.append(question.key)
    return ", ".join(names)
