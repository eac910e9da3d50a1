import io
import json

import pytest
from django.test import Client
from PIL import Image

from surveys import authoring, images
from surveys.definitions.studies import Definition
from tests.surveys.samples import SMALL, changed
from tests.webapp.people import text
from tests.webapp.studies.helpers import Person, draw_image, edit, launch_changes, open_study, upload_image
from webapp.lab.models import DataSet

pytestmark = pytest.mark.usefixtures("site")

ORIENTATION = 0x0112
CAMERA_MAKER = 0x010F


def test_an_image_is_shown_in_the_consent_and_in_levels_and_visitors_get_its_description(researcher):
    study = open_study(researcher)
    assert "![A \\[red\\] dot](dot.png)" in text(upload_image(researcher, study, description="A [red] dot"))
    line = study.images.get().markdown
    domain = json.loads(study.draft)["domain"]
    for level in domain["factors"][0]["levels"]:
        level["phrase"] = f"**this** {line}"
    launch_changes(study, consent=line, domain=domain)

    person = Person(study)
    for page in (person.page, person.consent().page):
        (image,) = page.xpath("//img")
        assert image.get("alt") == "A [red] dot"
        assert Client().get(image.get("src")).headers["Content-Type"] == "image/png"
    person.finish()
    Person(study).consent().finish()
    researcher.post(f"/studies/{study.key}/data-set/")
    assert DataSet.objects.get().domain.domain.factor("f0").levels[0].phrase == "this A [red] dot"


def test_a_draft_that_lacks_an_image_is_not_launched(researcher):
    study = authoring.create(Definition.read(changed(SMALL, "pages.1.text", "![A dot](dot.png)")))
    study.members.create(user=researcher.user, role="owner")
    reply = researcher.post(f"/studies/{study.key}/state/", {"state": "open"}, follow=True)
    assert "Last › Text: There is no image “dot.png”" in text(reply)
    assert not study.versions.exists()


def test_an_image_that_was_launched_is_never_replaced_or_deleted(researcher):
    study = open_study(researcher)
    upload_image(researcher, study)
    launch_changes(study, consent="![A dot](dot.png)")
    edit(researcher, f"/studies/{study.key}/edit/", consent="No picture")
    upload_image(researcher, study, draw_image(size=(9, 9)))
    assert [image.name for image in study.images.all()] == ["dot.png", "dot-2.png"]
    for name in ("dot.png", "dot-2.png"):
        researcher.post(f"/studies/{study.key}/images/", {"delete": name})
    assert [image.name for image in study.images.all()] == ["dot.png"]


def test_a_photo_is_turned_upright_scaled_down_and_stripped_of_its_metadata(researcher):
    exif = Image.Exif()
    exif.update({ORIENTATION: 6, CAMERA_MAKER: "Ada's phone"})
    study = open_study(researcher)
    upload_image(researcher, study, draw_image("JPEG", (3200, 1600), exif=exif), name="Ö My_Photo.JPEG")
    stored = study.images.get()
    assert stored.name == "o-my-photo.jpg"
    assert Image.open(io.BytesIO(stored.content)).size == (800, 1600)
    assert b"Ada" not in bytes(stored.content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>', "no whole PNG"),
        (draw_image(size=(99, 99))[:-60], "no whole PNG"),
        (draw_image("GIF", save_all=True, append_images=[Image.new("RGB", (4, 2), "red")]), "animated"),
        (draw_image(size=(101, 100)), "million pixels"),
    ],
    ids=["svg", "cut off", "animated", "large"],
)
def test_what_is_no_usable_image_is_refused_with_the_cause(researcher, monkeypatch, content, cause):
    monkeypatch.setattr(images, "MAX_PIXELS", 10_000)
    study = open_study(researcher)
    assert cause in text(upload_image(researcher, study, content))
    assert not study.images.exists()
