"""Statements about how far data goes, in the domain's own words for places or else with the levels' labels."""

from recommender.base.language import gettext as _
from recommender.domain.factors import Factor
from recommender.preferences.summaries.rule_names import has_places
from recommender.preferences.summaries.things import Subject

# A reach is the position of a level in the ordered factor.
NOWHERE = -1
NEAREST = 0


class Places:
    def __init__(self, ordered: Factor) -> None:
        self.has_words = has_places(ordered)
        self.names = [level.place if self.has_words else f"“{level.label}”" for level in ordered.levels]

    def say_stays(self, subject: Subject) -> str:
        if self.has_words:
            singular = _("%(subject)s stays %(place)s")
            plural = _("%(subject)s stay %(place)s")
        else:
            singular = _("%(subject)s goes no further than %(place)s")
            plural = _("%(subject)s go no further than %(place)s")
        return subject.fill(singular, plural, place=self.names[NEAREST])

    def say_may_go(self, subject: Subject, reach: int) -> str:
        wording = _("%(subject)s may go %(place)s") if self.has_words else _("%(subject)s may go as far as %(place)s")
        return wording % {"subject": subject.words, "place": self.names[reach]}

    def say_may_not_go(self, subject: Subject, reach: int) -> str:
        wording = (
            _("%(subject)s may not go %(place)s") if self.has_words else _("%(subject)s may not go as far as %(place)s")
        )
        return wording % {"subject": subject.words, "place": self.names[reach]}

    def say_all_stays(self) -> str:
        wording = _("everything stays %(place)s") if self.has_words else _("nothing goes further than %(place)s")
        return wording % {"place": self.names[NEAREST]}

    def say_nothing_goes(self, reach: int) -> str:
        wording = _("nothing goes %(place)s") if self.has_words else _("nothing goes as far as %(place)s")
        return wording % {"place": self.names[reach]}

    def say_asks_before(self, reach: int) -> str:
        if self.has_words:
            return _("Privet asks before anything goes %(place)s") % {"place": self.names[reach]}
        return _("Privet asks before anything goes as far as %(place)s") % {"place": self.names[reach]}

    def say_not_all_is_allowed_at_the_nearest(self) -> str:
        place = self.names[NEAREST] if self.has_words else _("for %(place)s") % {"place": self.names[NEAREST]}
        return _("not every use is allowed %(place)s") % {"place": place}
