"""Word the question that an interview asks."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from recommender.base.language import PLACEHOLDER
from recommender.domain.domains import Domain
from recommender.preferences.interview.question_wording import OPTIONAL_PART
from webapp.lab.forms.annotation_form import AnnotationForm

NOUN_SUFFIX = ".noun"


class QuestionForm(AnnotationForm):
    def __init__(self, data: Any, domain: Domain) -> None:
        super().__init__(data, domain)
        placeholders = ", ".join("{" + factor.key + "}" for factor in domain.factors if not factor.ordered)
        self.fields["question"] = forms.CharField(
            label=_("The question"),
            help_text=_("Use each of %(names)s. If it is empty, Privet words the question.") % {"names": placeholders},
            initial=domain.question,
            max_length=1000,
            required=False,
            widget=forms.Textarea({"rows": 3}),
        )

    def clean_question(self) -> str:
        question = " ".join(self.cleaned_data["question"].split())
        if problem := find_question_problem(self.domain, question):
            raise forms.ValidationError(problem)
        return question

    def build_domain(self) -> Domain:
        return self.domain.with_changes(question=self.cleaned_data["question"])


def find_question_problem(domain: Domain, question: str) -> str:
    """Say why an interview could not use this question, or return "" if it can."""
    if not question:
        return ""
    named = PLACEHOLDER.findall(question)
    for placeholder in named:
        if placeholder not in domain.keys and placeholder.removesuffix(NOUN_SUFFIX) not in domain.keys:
            return _("{%(name)s} is not a factor.") % {"name": placeholder}

    for factor in domain.factors:
        if factor.ordered and {factor.key, factor.key + NOUN_SUFFIX}.intersection(named):
            return _("Leave out {%(name)s}: its levels are the answers.") % {"name": factor.key}
        if not factor.ordered and factor.key not in named:
            return _("The question lacks {%(name)s}, so people could not tell what they allow.") % {"name": factor.key}

    outside_parts = OPTIONAL_PART.sub("", PLACEHOLDER.sub("", question))
    if "[" in outside_parts or "]" in outside_parts:
        return _("Each [ needs its ], with no other bracket between them.")
    return ""
