"""Say what a domain's map has down its side and across its top, and group levels into bands."""

import hashlib
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from recommender.base.errors import InputError
from recommender.base.language import quoted
from recommender.domain.domains import Domain
from recommender.domain.factors import BLANK, Factor
from recommender.domain.map_axes import Axis, Band, MapAxes
from recommender.preferences.maps.tables import MAX_COLUMNS, choose_axes, list_bands
from webapp.lab.forms.annotation_form import AnnotationForm, build_icon_field, build_text_field

SIDES = ("rows", "columns")
ID_DIGITS = 8
# Each has two fields more, and a request may have only so many.
MAX_BANDS = 100


class MapForm(AnnotationForm):
    """Chooses a factor for each side. Those of its levels that are given the same group's name form a band.

    A level's field is named by the positions of its factor and of itself, as in "group-2-0". Only the two chosen
    factors have such fields, so those of another appear once the form has been sent.
    """

    def __init__(self, data: Any, domain: Domain) -> None:
        super().__init__(data, domain)
        self.axes = choose_axes(domain)
        self.fields["rows"] = self._build_side_field(_("Down the side"), self.axes.rows, [])
        self.fields["columns"] = self._build_side_field(
            _("Across the top"), self.axes.columns, [("", _("Nothing: the map is a list"))]
        )
        self.factor_by_side: dict[str, Factor] = {}
        for side in SIDES:
            factor = self._find_chosen_factor(side)
            if factor and factor not in self.factor_by_side.values():
                self.factor_by_side[side] = factor
                self._add_group_fields(factor)

    def _build_side_field(self, label: str, axis: Axis | None, first_choices: list[tuple[str, str]]) -> forms.Field:
        choices = list(first_choices)
        for position, factor in enumerate(self.domain.factors):
            # An optional factor would leave out the scenarios that do not use it.
            if BLANK not in factor.keys or (axis and axis.factor == factor.key):
                choices.append((str(position), factor.label))
        initial = str(self.domain.position(axis.factor)) if axis else ""
        return forms.ChoiceField(label=label, choices=choices, initial=initial, required=not first_choices)

    def _find_chosen_factor(self, side: str) -> Factor | None:
        """Read a side's factor before the form is validated, since the other fields depend on it."""
        for position, factor in enumerate(self.domain.factors):
            if self[side].value() == str(position):
                return factor
        return None

    def _add_group_fields(self, factor: Factor) -> None:
        label_by_level: dict[str, str] = {}
        for band in self._list_present_bands(factor):
            label_by_level |= dict.fromkeys(band.levels, band.label)
        for position, level in enumerate(factor.levels):
            field = build_text_field(level.label, label_by_level.get(level.key, ""))
            self.fields[self._name_group_field(factor, position)] = field
        for band in self._group_levels(factor)[:MAX_BANDS]:
            icon_name, noun_name = self._name_band_fields(factor, band)
            self.fields[icon_name] = build_icon_field(band.icon)
            self.fields[noun_name] = build_text_field(_("Its data, in a summary"), band.noun)

    def _list_present_bands(self, factor: Factor) -> tuple[Band, ...]:
        for axis in (self.axes.rows, self.axes.columns):
            if axis and axis.factor == factor.key:
                return axis.bands
        return ()

    def _group_levels(self, factor: Factor) -> list[Band]:
        """Make a band of each name that was typed. One that exists keeps its icon and noun, even if it is renamed."""
        label_by_name: dict[str, str] = {}
        levels_by_label: dict[str, list[str]] = {}
        for position, level in enumerate(factor.levels):
            field_name = self._name_group_field(factor, position)
            typed = " ".join(self.data.get(field_name, self[field_name].initial).split())
            if typed:
                label = label_by_name.setdefault(typed.casefold(), typed)
                levels_by_label.setdefault(label, []).append(level.key)

        # The bands that exist keep their order, and new ones follow.
        bands = []
        for present in self._list_present_bands(factor):
            label = _find_successor(present, levels_by_label)
            if label:
                bands.append(present.with_changes(label=label, levels=levels_by_label.pop(label)))
        bands += [Band(label=label, levels=tuple(levels)) for label, levels in levels_by_label.items()]
        return bands

    def _name_group_field(self, factor: Factor, position: int) -> str:
        return f"group-{self.domain.position(factor.key)}-{position}"

    def _name_band_fields(self, factor: Factor, band: Band) -> tuple[str, str]:
        """Name the fields of a band's icon and noun. Bands come and go as names are typed, so these go by its name."""
        digest = hashlib.sha256(band.label.encode()).hexdigest()[:ID_DIGITS]
        suffix = f"{self.domain.position(factor.key)}-{digest}"
        return f"icon-{suffix}", f"noun-{suffix}"

    def sides(self) -> list[dict[str, Any]]:
        """List each side with the fields of its levels and bands, for the template."""
        sides = []
        for side, factor in self.factor_by_side.items():
            bands = []
            for band in self._group_levels(factor)[:MAX_BANDS]:
                fields = [self[name] for name in self._name_band_fields(factor, band)]
                bands.append({"label": band.label, "fields": fields})
            level_fields = [self[self._name_group_field(factor, position)] for position in range(len(factor.levels))]
            sides.append({"name": side, "factor": factor, "level_fields": level_fields, "bands": bands})
        return sides

    def build_domain(self) -> Domain:
        if self.cleaned_data["rows"] == self.cleaned_data["columns"]:
            message = _("%(factor)s cannot be both down the side and across the top.")
            raise InputError(message % {"factor": quoted(self.factor_by_side["rows"].label)})
        axis_by_side = {side: self._build_axis(factor) for side, factor in self.factor_by_side.items()}
        domain = self.domain.with_changes(map=MapAxes(rows=axis_by_side["rows"], columns=axis_by_side.get("columns")))
        require_few_columns(domain)
        require_neighbouring_bands(domain)
        return domain

    def _build_axis(self, factor: Factor) -> Axis:
        grouped = self._group_levels(factor)
        if len(grouped) > MAX_BANDS:
            message = _("%(factor)s may have at most %(limit)d groups. A level without one stands alone.")
            raise InputError(message % {"factor": quoted(factor.label), "limit": MAX_BANDS})
        bands = []
        for band in grouped:
            icon_name, noun_name = self._name_band_fields(factor, band)
            bands.append(band.with_changes(icon=self.read_text(icon_name), noun=self.read_text(noun_name)))
        return Axis(factor=factor.key, bands=tuple(bands))


def _find_successor(band: Band, levels_by_label: dict[str, list[str]]) -> str:
    """Find the label under which a band lives on: its own, or else that of a group with the same levels."""
    if band.label in levels_by_label:
        return band.label
    for label, levels in levels_by_label.items():
        if set(levels) == set(band.levels):
            return label
    return ""


def require_few_columns(domain: Domain) -> None:
    """Raise InputError if the domain's map would be too wide for a phone."""
    axis = choose_axes(domain).columns
    if axis is None:
        return
    count = len(list_bands(domain, axis, domain.existing))
    if count > MAX_COLUMNS:
        message = _(
            "%(factor)s would make %(count)d columns, and a phone has room for %(limit)d. "
            "Group some of its levels, or put it down the side."
        )
        label = quoted(domain.factor(axis.factor).label)
        raise InputError(message % {"factor": label, "count": count, "limit": MAX_COLUMNS})


def require_neighbouring_bands(domain: Domain) -> None:
    """Raise InputError if a band of the ordered factor skips a step, since a tap on it could not say how far."""
    factor = domain.ordered_factor
    if factor is None or domain.map is None:
        return
    for axis in (domain.map.rows, domain.map.columns):
        if axis is None or axis.factor != factor.key:
            continue
        for band in axis.bands:
            steps = [factor.keys.index(key) for key in band.levels]
            between = factor.levels[min(steps) : max(steps)]
            skipped = [level for level in between if level.key not in band.levels]
            if skipped:
                message = _(
                    "The map’s group %(group)s would skip %(level)s. "
                    "A group may hold only levels that are neighbours in how far data goes."
                )
                raise InputError(message % {"group": quoted(band.label), "level": quoted(skipped[0].label)})
