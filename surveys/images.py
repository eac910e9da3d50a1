"""Take a researcher's image for a study. It is drawn anew, so that nothing but its pixels reaches participants."""

import io
from pathlib import PurePath

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from recommender.base.errors import InputError
from surveys.models import Study, StudyImage
from surveys.participation import enrolment

MAX_BYTES = 10 * 2**20
MAX_PIXELS = 50_000_000
MAX_SIDE = 1600  # A larger image is scaled down, since many participants are on phones.
MAX_IMAGES = 200
MAX_STEM_LENGTH = 50
JPEG_QUALITY = 88
READABLE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
PHOTO_FORMATS = ("JPEG", "MPO")


def add_image(study: Study, file_name: str, content: bytes, description: str) -> StudyImage:
    """Store an image under a name that the study does not have yet, so that no launched version ever changes."""
    redrawn, suffix = _redraw(content)
    stem = slugify(PurePath(file_name).stem.replace("_", "-"))[:MAX_STEM_LENGTH].strip("-") or "image"
    with transaction.atomic():
        enrolment.lock_study(study)
        taken = set(study.images.values_list("name", flat=True))
        if len(taken) >= MAX_IMAGES:
            raise InputError(_("A study has at most %(most)d images.") % {"most": MAX_IMAGES})
        name = f"{stem}.{suffix}"
        number = 1
        while name in taken:
            number += 1
            name = f"{stem}-{number}.{suffix}"
        return study.images.create(name=name, description=description, content=redrawn)


def _redraw(content: bytes) -> tuple[bytes, str]:
    """Return the image upright and without its metadata, such as where a photo was taken, and its file's suffix."""
    if len(content) > MAX_BYTES:
        raise InputError(_("The file is larger than the limit of 10 MB."))
    too_large = InputError(_("The image has more than the limit of 50 million pixels."))
    try:
        original = Image.open(io.BytesIO(content), formats=READABLE_FORMATS)
        is_photo = original.format in PHOTO_FORMATS
        if original.width * original.height > MAX_PIXELS:
            raise too_large
        if getattr(original, "is_animated", False) and not is_photo:
            raise InputError(_("The image is animated. Upload a still one, or give the page a video."))
        original.draft(None, (MAX_SIDE, MAX_SIDE))
        image = ImageOps.exif_transpose(original).convert("RGB" if is_photo else "RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError):
        raise InputError(_("This is no whole PNG, JPEG, GIF or WebP image. Save it as one of those.")) from None
    image.thumbnail((MAX_SIDE, MAX_SIDE))
    image.info.clear()
    redrawn = io.BytesIO()
    image.save(redrawn, "JPEG" if is_photo else "PNG", quality=JPEG_QUALITY)
    return redrawn.getvalue(), "jpg" if is_photo else "png"
