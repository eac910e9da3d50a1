"""The changes that a person can ask for. Pages and the API send the same JSON.

An action only works out its result, and `webapp.preferences.store` saves that. The name and docstring of each class
that has a `kind` are printed in the OpenAPI schema.
"""

from typing import Annotated

from pydantic import Field, RootModel, ValidationError

from recommender.base.documents import explain_validation_error
from recommender.base.errors import InputError
from webapp.preferences.actions.answering import ChangeAsking, GiveAnswers
from webapp.preferences.actions.base import Action
from webapp.preferences.actions.beginnings import AnyBeginning
from webapp.preferences.actions.edits import AnyEdit
from webapp.preferences.actions.history import Redo, Undo


# A model of its own, so that the schema has one name for the body of a change.
class AnyAction(RootModel[object]):
    root: Annotated[AnyEdit | GiveAnswers | ChangeAsking | Undo | Redo | AnyBeginning, Field(discriminator="kind")]


def read_action(text: str | bytes) -> Action:
    """Parse an action's JSON, or raise an InputError that says what is wrong with it."""
    try:
        return AnyAction.model_validate_json(text).root
    except ValidationError as error:
        raise InputError(explain_validation_error(error)) from None
