"""The map, the choices for a cell, and the notices after a change."""

import json
import re
from html import unescape

import pytest

from recommender import builtin
from recommender.domain.profiles import ProfileSet
from recommender.preferences.summaries import list_in_words, name_rule, sum_up_region
from tests.samples import HOUSEHOLD, grid_domain
from tests.webapp.people import SCENARIO, Visitor, text
from webapp.preferences.models import StoredDomain

pytestmark = pytest.mark.usefixtures("site")

CAMERA_AWAY = {"what": ["camera"], "storage": ["remote", "third_party"]}
TV_MICROPHONE = {"what": ["microphone"], "who": ["tv"]}


def list_sheet_links(response):
    tags = re.findall(r"<a\s[^>]*data-sheet[^>]*>", response.content.decode())
    return [unescape(re.search(r'href="([^"]*)"', tag)[1]) for tag in tags]


def list_actions(html):
    return [json.loads(unescape(value)) for value in re.findall(r'name="action"\s+value="([^"]*)"', html)]


def read_notice(response):
    """Return the notice's text, and the actions of its buttons."""
    html = response.content.decode().split('id="notice"')[1]
    return text(response).split('id="notice"')[1], list_actions(html)


def open_sheet(visitor, levels):
    return visitor.page("map/cell/", **{f"is.{key}": chosen for key, chosen in levels.items()})


def start_in(domain, rules):
    stored = StoredDomain.objects.create(key=domain.key, definition=domain.model_dump_json())
    profile_set = ProfileSet.read({"key": "set", "profiles": [{"key": "only", "name": "Only", "rules": rules}]})
    stored.offered = stored.sets.create(key="set", document=profile_set.model_dump_json())
    stored.save()
    return Visitor.choosing(domain.key, "only")


def start_built_in(key):
    profile_set = builtin.load_bundle(key).profile_sets[0]
    if profile_set.groups:
        return Visitor.choosing(key, {profile.group: profile.key for profile in profile_set.profiles})
    return Visitor.choosing(key, profile_set.profiles[-1].key)


@pytest.mark.parametrize("key", builtin.DOMAIN_KEYS)
def test_each_choice_shows_on_the_map_of_each_built_in_domain(key):
    visitor = start_built_in(key)
    page = visitor.page("settings/")
    for address in list_sheet_links(page):
        assert len(list_actions(visitor.get(address).content.decode())) == 4

    cell_id, address = re.search(r'id="(\w+)"\s+class="mark [^"]*"\s+href="([^"]*)"', page.content.decode()).groups()
    actions = list_actions(visitor.get(unescape(address)).content.decode())
    for action, state in zip(actions, ["allowed", "ask", "blocked", "never"], strict=True):
        assert f'id="{cell_id}" class="mark is-{state}"' in text(visitor.change(**action, confirm=True))


@pytest.mark.parametrize("key", builtin.DOMAIN_KEYS)
def test_no_page_speaks_in_the_researchers_words(key):
    visitor = start_built_in(key)
    closer_links = re.findall(r'href="/d/\w+/(map/\?[^"]*)"', text(visitor.page("settings/")))
    assert closer_links
    for path in ["settings/", "details/", "blocks/", "history/", "try/", *closer_links]:
        response = visitor.get(f"/d/{key}/{path}")
        assert response.status_code == 200
        words = re.sub(r"<[^>]*>", " ", response.content.decode())
        assert not re.search(r"scenario|layout|factor|cluster|\d%", words, re.IGNORECASE), path


def test_a_cell_under_a_never_offers_only_to_lift_it_by_name(visitor):
    visitor.change("never", levels=CAMERA_AWAY, on=True)
    sheet = open_sheet(visitor, {"what": ["camera"], "storage": ["third_party"], "who": ["tv"]})
    (lift,) = list_actions(sheet.content.decode())
    assert f"Lift the never on “{name_rule(HOUSEHOLD, CAMERA_AWAY)}”" in text(sheet)
    assert list_actions(visitor.page("blocks/").content.decode()) == [lift]
    assert visitor.decision(SCENARIO | {"storage": "remote"}) == "deny"
    visitor.change(**lift)
    assert visitor.decision(SCENARIO | {"storage": "remote"}) == "allow"


def test_a_cell_that_is_partly_allowed_says_which_part(visitor):
    page = text(open_sheet(visitor, {"what": ["camera"], "storage": ["remote"]}))
    assert "run things automatically or send you alerts" in page.split("Only this part is allowed now")[1]


def test_a_purpose_can_be_blocked_everywhere(visitor):
    links = list_sheet_links(visitor.page("map/", by="purpose"))
    (address,) = [link for link in links if link.endswith("is.purpose=alerts&is.storage=local")]
    _allow, _ask, block, _never = list_actions(visitor.get(address).content.decode())
    visitor.change(**block)
    assert visitor.decision(SCENARIO | {"storage": "remote", "what": "hvac"}) == "deny"
    assert visitor.decision(SCENARIO | {"purpose": "automation"}) == "allow"


@pytest.mark.parametrize("query", [{"is.what": "sofa"}, {"is.sofa": "tv"}, {"band.what": "sofa"}, {"is.what": ""}])
@pytest.mark.parametrize("path", ["map/", "map/cell/"])
def test_an_address_that_names_nothing_is_not_found(visitor, path, query):
    assert visitor.page(path, **query).status_code == 404


def test_the_choices_lead_back_only_to_this_domain(visitor):
    page = text(visitor.page("map/cell/", back="https://example.org/"))
    assert 'name="back" value="/d/household/settings/"' in page


def test_a_broader_allow_names_the_block_that_it_kept_and_offers_to_lift_it(visitor):
    scenario = SCENARIO | {"what": "microphone"}
    visitor.change("cell", levels=TV_MICROPHONE, choice="block")
    notice, actions = read_notice(visitor.change("cell", levels={"storage": ["local"]}, choice="allow"))
    assert name_rule(HOUSEHOLD, TV_MICROPHONE) in notice.split("Still blocked")[1].split("Allow these too")[0]
    assert visitor.decision(scenario) == "deny"
    visitor.change(**actions[1])
    assert visitor.decision(scenario) == "allow"


def test_an_allow_that_a_never_holds_says_so_and_offers_no_way_past_it(visitor):
    visitor.change("never", levels=TV_MICROPHONE, on=True)
    notice, actions = read_notice(visitor.change("cell", levels={"storage": ["local"]}, choice="allow"))
    assert name_rule(HOUSEHOLD, TV_MICROPHONE) in notice.split("Your never still holds")[1]
    assert [action["kind"] for action in actions] == ["undo"]


def test_undo_names_all_that_it_opens_and_offers_redo(visitor):
    before = HOUSEHOLD.region(visitor.settings()["rules"])
    visitor.change("cell", levels={"who": ["tv"]}, choice="block")
    opened = list_in_words(HOUSEHOLD, before - HOUSEHOLD.region(visitor.settings()["rules"]))
    notice, (redo,) = read_notice(visitor.change("undo"))
    assert len(opened) > 1
    assert all(line in notice for line in opened)
    assert list_actions(visitor.page("history/").content.decode()) == [redo]
    _notice, (undo,) = read_notice(visitor.change(**redo))
    assert undo["kind"] == "undo"
    assert visitor.decision(SCENARIO) == "deny"


def test_a_notice_of_any_length_travels_in_a_small_cookie():
    domain = grid_domain([60, 60])
    visitor = start_in(domain, [{"f0": [f"l{number}"], "f1": [f"l{number}"]} for number in range(60)])
    visitor.change("cell", levels={}, choice="block")
    response = visitor.post("/d/grid/change/", {"action": '{"kind": "undo"}'})
    assert len(response.cookies["messages"].value) < 500
    assert "sessionid" not in response.cookies
    notice, _actions = read_notice(visitor.get(response.url))
    assert all(f"f1l{number}" in notice for number in range(60))


def test_a_change_that_changes_nothing_offers_no_undo_of_an_earlier_one(visitor):
    visitor.change("never", levels=CAMERA_AWAY, on=True)
    notice, actions = read_notice(visitor.change("never", levels=CAMERA_AWAY, on=True))
    assert "Nothing changed." in notice
    assert actions == []


def test_a_change_is_reviewed_without_an_address_that_holds_it(visitor):
    response = visitor.change("cell", levels={"what": ["camera"], "storage": ["third_party"]}, choice="allow")
    assert response.redirect_chain == []
    assert "cannot be taken back" in text(response)
    assert visitor.decision(SCENARIO | {"storage": "third_party"}) == "deny"
    (confirmed,) = list_actions(response.content.decode())
    visitor.change(**confirmed)
    assert visitor.decision(SCENARIO | {"storage": "third_party"}) == "allow"
    assert visitor.get("/d/household/review/").url == "/d/household/settings/"


def test_the_layers_show_a_never_and_what_no_switch_can(visitor):
    visitor.change("never", levels={"what": ["camera"]}, on=True)
    visitor.change("cell", levels={"what": ["tv"], "action": ["recommend"]}, choice="block")
    visitor.change("cell", levels={"what": ["hvac"]}, choice="ask")
    rows = text(visitor.page("settings/devices/", at="local")).split("<li>")
    (camera,) = [row for row in rows if "at=camera" in row]
    (television,) = [row for row in rows if "at=tv" in row]
    (heating,) = [row for row in rows if "at=hvac" in row]
    assert "is-never" in camera
    assert "<button" not in camera
    assert "Except what you blocked" in television
    assert "Ask me" in heating


def test_a_long_list_folds_and_unfolds():
    visitor = start_in(grid_domain([500]), [{"f0": ["l400"]}])
    folded = visitor.page("settings/")
    assert len(list_sheet_links(folded)) == 7
    assert "493 more" in text(folded)
    assert len(list_sheet_links(visitor.page("settings/", all="f0"))) == 500


def test_a_row_of_hundreds_of_levels_has_a_short_address():
    levels = [f"l{number}" for number in range(0, 500, 2)]
    axes = {"rows": {"factor": "f0", "bands": [{"label": "Even", "levels": levels}]}}
    visitor = start_in(grid_domain([500], map=axes), [{}])
    address = list_sheet_links(visitor.page("settings/"))[0]
    assert len(address) < 100
    assert list_actions(visitor.get(address).content.decode())[0]["levels"] == {"f0": levels}


def test_a_researchers_words_stay_text():
    domain = grid_domain([3, 2])
    rows, columns = domain.factors
    levels = [level.with_changes(label="<script>alert(1)</script>") for level in rows.levels]
    visitor = start_in(domain.with_changes(factors=[rows.with_changes(levels=levels), columns]), [{}])
    pages = [
        visitor.change("never", levels={"f0": ["l0"]}, on=True),
        open_sheet(visitor, {"f0": ["l0"]}),
        visitor.page("map/", **{"is.f0": "l0"}),
        visitor.page("blocks/"),
    ]
    for page in pages:
        assert b"&lt;script&gt;alert" in page.content
        assert b"<script>alert" not in page.content


def read_unfolded(html):
    return re.sub(r"<details.*?</details>", "", html, flags=re.DOTALL)


def test_a_long_notice_leads_with_one_line_and_folds_the_rest(visitor):
    for who, what in [("tv", "camera"), ("hvac", "microphone"), ("lighting", "tv"), ("assistant", "hvac")]:
        visitor.change("cell", levels={"who": [who], "what": [what]}, choice="block")
    before = HOUSEHOLD.region(visitor.settings()["rules"])
    notice, _actions = read_notice(
        visitor.change("cell", levels={"storage": ["third_party"]}, choice="allow", confirm=True)
    )
    opened = HOUSEHOLD.region(visitor.settings()["rules"]) - before
    assert sum_up_region(HOUSEHOLD, opened) in read_unfolded(notice)
    assert all(line in notice for line in list_in_words(HOUSEHOLD, opened))
    assert notice.index("Now allowed") < notice.index("Still blocked")
    assert "Still blocked" not in read_unfolded(notice)


def test_starting_again_says_what_goes_and_what_stays_before_its_buttons(visitor):
    page = text(visitor.post("/d/household/start/", {"action": '{"kind": "profile", "profile": "deny-all"}'}))
    assert "Your own blocks go. Your nevers stay." in page.split("Yes, make this change")[0]


def test_the_list_of_blocks_leaves_out_what_is_covered_and_folds_answers(visitor):
    answered = SCENARIO | {"what": "hvac"}
    visitor.change("answer", answers=[{"scenario": answered, "decision": "deny"}])
    visitor.change("cell", levels={"what": ["camera"], "who": ["tv"]}, choice="block")
    visitor.change("cell", levels=TV_MICROPHONE, choice="block")
    visitor.change("cell", levels={"what": ["microphone"]}, choice="block")
    visitor.change("never", levels={"what": ["camera"]}, on=True)
    by_hand, from_answers = text(visitor.page("blocks/")).split("From your answers (1)")
    assert "Microphone data" in by_hand
    assert "your TV" not in by_hand
    assert "Heating data" in from_answers


def test_a_cell_shows_the_ask_me_that_is_inside_its_some(visitor):
    assert "partly ask me" not in text(visitor.page("settings/"))
    visitor.change("cell", levels={"what": ["alarm_clock"], "who": ["tv"]}, choice="ask")
    assert "partly ask me" in text(visitor.page("settings/"))


def test_ask_me_claims_to_reach_further_only_where_something_is_allowed(visitor):
    page = text(open_sheet(visitor, {"what": ["camera"], "storage": ["local"]}))
    help_text = page.split('<small id="choice-ask-help">')[1].split("</small>")[0]
    assert "“Maker”" in help_text
    assert "“Others”" not in help_text
