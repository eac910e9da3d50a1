"""Send a study's images. Like its consent text, they are open to anyone who has the study's address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from surveys.models import StudyImage

# A deleted image's name can be used again in a draft, so a copy is not kept for long.
CACHED_SECONDS = 600


@require_safe
def send_image(request: HttpRequest, key: str, name: str) -> HttpResponse:
    image = get_object_or_404(StudyImage, study__key=key, name=name)
    content_type = "image/jpeg" if name.endswith(".jpg") else "image/png"
    response = HttpResponse(bytes(image.content), content_type=content_type)
    patch_cache_control(response, public=True, max_age=CACHED_SECONDS)
    return response
