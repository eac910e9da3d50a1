"""Say which levels are sensitive."""

from typing import Any

from recommender.domain.domains import Domain
from webapp.lab.forms.annotation_form import AnnotationForm, build_levels_field


class SensitiveForm(AnnotationForm):
    """Has a list of checkboxes for each factor but the ordered one. It is named by its position, as in "levels-2"."""

    def __init__(self, data: Any, domain: Domain) -> None:
        super().__init__(data, domain)
        for position, factor in enumerate(domain.factors):
            sensitive_keys = {level.key for level in factor.levels if level.sensitive}
            # A level that was marked before its factor became the ordered one can still be cleared.
            if sensitive_keys or not factor.ordered:
                self.fields[f"levels-{position}"] = build_levels_field(factor, sensitive_keys)

    def build_domain(self) -> Domain:
        factors = []
        for factor_position, factor in enumerate(self.domain.factors):
            ticked = set(self.cleaned_data.get(f"levels-{factor_position}", ()))
            levels = [level.with_changes(sensitive=position in ticked) for position, level in enumerate(factor.levels)]
            factors.append(factor.with_changes(levels=levels))
        return self.domain.with_changes(factors=factors)
