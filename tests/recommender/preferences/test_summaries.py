import random
import re
import time
from itertools import product

import pytest

from recommender import builtin
from recommender.domain.regions import EditedRegion, Region
from recommender.preferences.maps.folding import fold_rows
from recommender.preferences.maps.tables import Coverage, build_map
from recommender.preferences.summaries import Summary, list_in_words, name_rule, sum_up_region, summarise
from tests.recommender.preferences.summary_reader import Reader, list_scenarios
from tests.samples import HOUSEHOLD, grid_domain

PUBLIC = builtin.load_bundle("public").domain
FITNESS = builtin.load_bundle("fitness").domain
AWAY = ["remote", "third_party"]


def with_an_ordered_factor(domain):
    first, *others = domain.factors
    return domain.with_changes(factors=[first.with_changes(ordered=True), *others])


def with_some_scenarios(domain):
    scenarios = sorted(list_scenarios(domain.existing))
    return domain.with_changes(scenarios=random.Random(0).sample(scenarios, len(scenarios) // 2))


GRID = grid_domain([4, 8, 3])
DOMAINS = {
    "household": HOUSEHOLD,
    "public": PUBLIC,
    "fitness": FITNESS,
    "labels": GRID,
    "ordered labels": with_an_ordered_factor(GRID),
    "listed": with_some_scenarios(GRID),
    "ordered and listed": with_some_scenarios(with_an_ordered_factor(GRID)),
    "one factor": grid_domain([9]),
}


def draw_rule(domain, cells, chance):
    if chance.random() < 0.6:
        return chance.choice(cells)
    factors = chance.sample(domain.factors, chance.randint(1, len(domain.factors)))
    return {factor.key: chance.sample(factor.keys, chance.choice([1, 1, 2])) for factor in factors}


def draw_regions(domain, count, seed=0):
    """Yield settings after a few edits or many, made as on the map or as on single switches."""
    chance = random.Random(seed)
    rows = build_map(domain, Coverage(Region())).rows
    cells = [row.levels for row in rows] + [cell.levels for row in rows for cell in row.cells]
    cells += [{factor.key: [key]} for factor in domain.factors for key in factor.keys]
    for _ in range(count):
        edits = [(domain.full_box, chance.random() < 0.7)]
        for _ in range(chance.choice([1, 1, 2, 2, 3, 4, 6, 12, 200])):
            box = domain.box(draw_rule(domain, cells, chance))
            allows = chance.random() < 0.35
            if chance.random() < 0.8:
                box = domain.extend_nearer(box) if allows else domain.extend_further(box)
            edits.append((box, allows))
        yield EditedRegion(Region(), edits).within(domain.full_box) & domain.existing


def sum_up(domain, allowed, blocked=()):
    return summarise(domain, Coverage(domain.region(allowed) - domain.region(blocked)))


@pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)
def test_every_sentence_is_true_and_the_summary_is_short(domain):
    reader = Reader(domain)
    others = draw_regions(domain, 120, seed=2)
    for allowed in draw_regions(domain, 120):
        asking = next(others) - allowed if allowed.size % 2 else Region()
        summary = summarise(domain, Coverage(allowed, asking))
        reader.check(summary, allowed, asking)
        assert len(re.findall(r"\w+", summary.text)) < 60
        assert not re.search(r"%|scenario|\b\d", summary.text)


@pytest.mark.parametrize(
    "summary",
    [
        Summary("Pictures stay at home", ""),
        Summary("Sound stays at home", "The rest may go to other companies."),
        Summary("Nothing goes to other companies", "Your data may go to the maker."),
        Summary("Nothing is used by your TV", ""),
    ],
)
def test_the_reader_notices_a_false_summary(summary):
    allowed = HOUSEHOLD.region([{"storage": ["local"]}, {"storage": ["remote"], "what": ["camera"], "who": ["tv"]}])
    with pytest.raises(AssertionError):
        Reader(HOUSEHOLD).check(summary, allowed)


def test_pictures_and_sound_stay_at_home():
    summary = sum_up(
        HOUSEHOLD, [{"storage": ["local", "remote"]}], [{"what": ["camera", "microphone"], "storage": AWAY}]
    )
    assert summary == (
        "Pictures and sound stay at home",
        "The rest may go to the maker. Nothing goes to other companies.",
    )


def test_one_exception_is_enough_to_stop_the_claim_that_all_stays_at_home():
    exception = {"storage": ["remote"], "what": ["camera"], "who": ["tv"], "purpose": ["alerts"], "action": ["none"]}
    assert sum_up(HOUSEHOLD, [{"storage": ["local"]}]).text == "Everything stays at home."
    assert sum_up(HOUSEHOLD, [{"storage": ["local"]}, exception]) == (
        "Pictures may go to the maker in some cases",
        "The rest stays at home. Nothing goes to other companies.",
    )


def test_the_headline_is_not_reassuring_when_data_goes_to_other_companies():
    assert sum_up(HOUSEHOLD, [{}], [{"what": ["microphone"], "storage": AWAY}]) == (
        "Nearly all your data may go to other companies",
        "That includes pictures. Sound stays at home.",
    )
    furthest = HOUSEHOLD.region([{"storage": ["third_party"]}])
    for allowed in draw_regions(HOUSEHOLD, 120, seed=3):
        if allowed & furthest:
            headline = summarise(HOUSEHOLD, Coverage(allowed)).headline
            assert "may go to other companies" in headline or headline == "Everything is allowed"


def test_a_use_that_goes_less_far_has_a_sentence_of_its_own():
    (profile,) = [
        each for each in builtin.load_bundle("household").profile_sets[0].profiles if each.key == "no-tracking"
    ]
    assert sum_up(HOUSEHOLD, profile.rules).text == (
        "Nothing tracks you room by room. Data used to tell whether you are home stays at home. "
        "The rest may go to the maker. Nothing goes to other companies."
    )


def test_the_headline_names_all_who_may_record():
    assert sum_up(PUBLIC, builtin.load_bundle("public").profile_sets[0].profiles[2].rules) == (
        "Only your own devices, acquaintances and companies may record you",
        "Data recorded by a colleague’s device is allowed only in some cases.",
    )


def test_a_column_that_is_asked_about_is_not_called_blocked():
    unknown = PUBLIC.region([{"who": ["unknown"]}])
    summary = summarise(PUBLIC, Coverage(PUBLIC.existing - unknown, unknown))
    assert summary.detail == "Privet asks before anything is recorded by unknown devices. The rest is allowed."
    own = PUBLIC.region([{"who": ["own_device"]}])
    assert summarise(PUBLIC, Coverage(own, unknown)).headline == "Only your own devices may record you without asking"


def test_words_that_neighbours_share_are_said_once():
    photo, video = PUBLIC.map.rows.bands[3:5]
    assert "Photos and video of you are blocked." in sum_up(PUBLIC, [{}], [{"what": photo.levels + video.levels}]).text


def test_the_fitness_summary_agrees_with_the_map_for_every_choice_of_subprofiles():
    profiles = builtin.load_bundle("fitness").profile_sets[0].profiles
    by_group = [[profile for profile in profiles if profile.group == group] for group in FITNESS.factors[0].keys]
    texts = set()
    for chosen in product(*by_group):
        allowed = FITNESS.region([rule for profile in chosen for rule in profile.rules]) & FITNESS.existing
        summary = summarise(FITNESS, Coverage(allowed))
        Reader(FITNESS).check(summary, allowed)
        settings_map = build_map(FITNESS, Coverage(allowed))
        shares_data = any(row.states[1] == "allowed" for row in settings_map.rows)
        assert summary.headline.startswith("The app may share" if shares_data else "The app may not share")
        assert not fold_rows(settings_map).folded
        texts.add(summary.text)
    assert len(texts) == 16


def test_what_waits_for_an_answer_is_mentioned():
    summary = summarise(HOUSEHOLD, Coverage(Region(), asking=HOUSEHOLD.existing))
    assert summary == ("Nothing is allowed yet", "For some things, Privet asks you first.")


def test_a_row_that_is_asked_about_is_not_called_blocked():
    camera = HOUSEHOLD.region([{"what": ["camera"]}])
    assert "Pictures are blocked." in summarise(HOUSEHOLD, Coverage(HOUSEHOLD.existing - camera)).detail
    summary = summarise(HOUSEHOLD, Coverage(HOUSEHOLD.existing - camera, camera))
    assert summary.detail == "That includes sound. Privet asks first about pictures."


@pytest.mark.parametrize("key", ["household", "public"])
def test_the_offered_profiles_have_different_headlines(key):
    bundle = builtin.load_bundle(key)
    headlines = [sum_up(bundle.domain, profile.rules).headline for profile in bundle.profile_sets[0].profiles]
    assert len(set(headlines)) == len(headlines)


def test_labels_as_long_as_sentences_are_left_out():
    factors = []
    for factor in GRID.factors:
        levels = [level.with_changes(label=f"{level.label} and so on " * 30) for level in factor.levels]
        factors.append(factor.with_changes(levels=levels))
    summary = sum_up(GRID.with_changes(factors=factors), [{}], [{"f1": ["l0"]}])
    assert summary == ("Most things are allowed", "")


@pytest.mark.parametrize(
    ("domain", "rule", "name"),
    [
        (HOUSEHOLD, {"what": ["camera"], "storage": AWAY}, "Camera data sent to the maker or further"),
        (HOUSEHOLD, {"what": ["microphone"], "who": ["tv"]}, "Microphone data used by your TV"),
        (HOUSEHOLD, {"who": ["tv"], "purpose": ["alerts"]}, "Anything used by your TV to send you alerts"),
        (HOUSEHOLD, {"what": ["tv"], "storage": ["local", *AWAY]}, "TV data"),
        (HOUSEHOLD, {"action": ["none"]}, "Anything with no later use"),
        (HOUSEHOLD, {}, "Everything"),
        (PUBLIC, {"what": ["gaze", "gaze_looking_at"], "who": ["unknown"]}, "Your gaze recorded by an unknown device"),
        (PUBLIC, {"what": ["gaze"]}, "Gaze itself"),
        (FITNESS, {"item": ["camera", "photos", "media", "storage"]}, "On your phone: photos and files"),
        (FITNESS, {"group": ["fitness"]}, "Fitness data"),
        (DOMAINS["ordered labels"], {"f0": ["l1", "l2", "l3"], "f1": ["l2"]}, "F0: f0l1 or further · f1: f1l2"),
    ],
)
def test_a_rule_has_a_natural_name(domain, rule, name):
    assert name_rule(domain, rule) == name


@pytest.mark.parametrize("domain", [HOUSEHOLD, PUBLIC], ids=["household", "public"])
def test_a_list_says_exactly_its_region(domain):
    reader = Reader(domain)
    for region in draw_regions(domain, 25, seed=1):
        listed, excepted = reader.read_list(list_in_words(domain, region))
        assert listed == list_scenarios(region)
        assert not excepted & listed, "One line takes back another’s exception."


def test_each_exception_has_a_line_and_nothing_is_repeated():
    holes = [{"what": ["camera", "microphone"]}, {"who": ["hvac"], "purpose": ["location"]}, {"action": ["recommend"]}]
    region = HOUSEHOLD.region([{"storage": ["third_party"]}]) - HOUSEHOLD.region(holes)
    assert list_in_words(HOUSEHOLD, region) == [
        "Anything sent to other companies",
        "Except camera and microphone data",
        "Except anything later used for recommending other services",
        "Except anything used by your heating and cooling to track which room you are in",
    ]
    assert sum_up_region(HOUSEHOLD, region) == "Most of your data sent to other companies, but not pictures or sound"


@pytest.mark.parametrize("domain", DOMAINS.values(), ids=DOMAINS)
def test_one_line_covers_a_region_and_names_sensitive_data_first(domain):
    reader = Reader(domain)
    sensitive = domain.region(
        [{factor.key: [level.key]} for factor in domain.factors for level in factor.levels if level.sensitive]
    )
    for drawn in draw_regions(domain, 25, seed=4):
        for region in filter(None, (drawn, domain.existing - drawn)):
            line = sum_up_region(domain, region).lower()
            assert 0 < len(line) <= 100
            named, _but, spared = line.partition(", but not ")
            assert not (spared and reader.select(spared) & list_scenarios(region))
            if region & sensitive and line != "everything":
                assert re.match("pictures|sound|your voice|photos|video", line)
            named = re.sub(r"^.* other data|sent anywhere.*?companies|going as far as “.*?”", "", named)
            if not domain.checklist:
                assert list_scenarios(region) <= reader.select(named), line


def test_a_box_with_a_hole_takes_one_line():
    hole = {"who": ["tv"], "purpose": ["alerts"]}
    region = HOUSEHOLD.region([{"what": ["camera"]}]) - HOUSEHOLD.region([hole])
    assert list_in_words(HOUSEHOLD, region) == ["Camera data, except anything used by your TV to send you alerts"]


def test_a_vast_and_tangled_domain_is_put_into_words_quickly():
    domain = with_an_ordered_factor(grid_domain([10] + [500] * 19))
    chance = random.Random(0)
    holes = [{key: [f"l{chance.randrange(500)}"] for key in ("f1", "f2", "f3")} for _ in range(30)]
    allowed = domain.existing - domain.region(holes)
    began = time.process_time()
    assert summarise(domain, Coverage(allowed)).headline
    assert len(list_in_words(domain, domain.region(holes))) == 30
    assert list_in_words(domain, allowed)
    assert time.process_time() - began < 5
