"""Reading a picture, the table camera's page, and the pictures that a game keeps."""

from collections.abc import Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ...engine.dice import MOST_DICE
from ...engine.errors import ScorekeeperError
from ...reader import check_can_read, following, tray
from ..camera import evidence, table
from ..forms.fields import cleaned
from ..lanes import Lane, step_aside
from ..limits import TooMany, count_picture
from ..models import Evidence, new_secret
from ..network import secure_origin
from .access import View, Visit, for_scorers, for_watchers

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...reader.reading import Die

# The phone shrinks a picture to well under this.
MOST_MEGAPIXELS = 4


class PictureForm(forms.Form):
    dice = forms.IntegerField(min_value=1, max_value=MOST_DICE, required=False)


class LookForm(forms.Form):
    phone = forms.SlugField(max_length=32)
    view = forms.ChoiceField(choices=[(view, view) for view in following.View])
    start = forms.BooleanField(required=False)


def takes_a_picture(view: View) -> View:
    """The body is the picture, which no other site can send unasked. Refusals are JSON too."""

    @csrf_exempt
    @require_POST
    @wraps(view)
    def answered(request: HttpRequest, *arguments: Any) -> HttpResponse:
        if not (request.content_type or "").startswith("image/"):
            return HttpResponse(status=415)
        try:
            return view(request, *arguments)
        except ScorekeeperError as error:
            status = {TooMany: 429, table.Relieved: 409}.get(type(error), 422)
            return JsonResponse({"refusal": str(error)}, status=status)

    return answered


def _picture(request: HttpRequest) -> "Image":
    """What is refused is refused here, without a wait for the reading process."""
    count_picture(request)
    check_can_read()
    from ...reader import pictures

    picture = pictures.checked(request.body, MOST_MEGAPIXELS)
    step_aside(request, Lane.PICTURES)
    return pictures.upright(picture)


@takes_a_picture
def read_for_the_referee(request: HttpRequest) -> HttpResponse:
    return _read(request, None)


@for_scorers
@takes_a_picture
def read_for_the_pad(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _read(request, visit)


def _read(request: HttpRequest, visit: Visit | None) -> HttpResponse:
    expected = cleaned(PictureForm(request.GET))["dice"]
    picture, key = _picture(request), new_secret()
    from ...reader.reading import read

    reading = read(picture, expected=expected)
    dice = sorted((_lying(die, 1) for die in reading.dice), key=lambda die: die.x)
    if visit:
        _keep(visit, key, picture, dice, 1)
    found = list(map(_as_shown, dice))
    return JsonResponse({"camera": key, "dice": found, "complete": reading.complete})


@for_scorers
@takes_a_picture
def look(request: HttpRequest, visit: Visit) -> HttpResponse:
    asked = cleaned(LookForm(request.GET))
    picture = _picture(request)
    from ...reader.reading import HARMLESS, candidates

    # As parts of the width, since a phone may change how large a picture it gives.
    seen = [_lying(die, picture.width) for die in candidates(picture) if die.presence > HARMLESS]
    if asked["start"]:
        table.take_over(visit.stored, asked["phone"])
    outcome, key = table.look(visit.stored, asked["phone"], seen, following.View(asked["view"]))
    _keep(visit, key, picture, outcome.thrown, picture.width)
    in_view = [_as_shown(die) for die in outcome.tray.dice if die.in_view and not die.faint]
    question = outcome.tray.question
    in_doubt = question is not None and question.doubt == tray.Doubt.FACES
    return JsonResponse({"dice": in_view, "lookAgain": in_doubt})


# As with entries, the secret is the authority. No cookie counts.
@csrf_exempt
@require_POST
@for_scorers
def dismiss(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    table.dismiss(visit.stored, key)
    return HttpResponse(status=204)


def _lying(die: "Die", unit: float) -> tray.Lying:
    x, y, edge = die.spot.x / unit, die.spot.y / unit, die.spot.edge / unit
    return tray.Lying(x, y, edge, str(die.face), die.sure, faint=not die.likely)


def _as_shown(die: tray.Lying) -> dict[str, Any]:
    return {"x": die.x, "y": die.y, "edge": die.edge, "face": die.face, "sure": die.sure}


def _keep(
    visit: Visit, key: str, picture: "Image", dice: Sequence[tray.Lying], unit: float
) -> None:
    from ...reader.pictures import crop

    if visit.stored.keeps_pictures and 0 < len(dice) <= MOST_DICE:
        jpeg = crop(picture, [(die.x * unit, die.y * unit, die.edge * unit) for die in dice])
        evidence.keep(visit.stored, key, "".join(die.face for die in dice), jpeg)


@for_scorers
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST":
        if "discard" in request.POST:
            evidence.discard(visit.stored)
        else:
            evidence.switch(visit.stored, "pictures" in request.POST)
        return redirect("camera", secret=visit.secret)
    origin = secure_origin(request)
    context = {
        "secure_link": origin and origin + request.path,
        "keeps_pictures": visit.stored.keeps_pictures,
        "pictures": visit.stored.evidence.count(),
        "most_pictures": evidence.MOST_CROPS,
    }
    return visit.render(request, "camera/camera.html", context)


@for_watchers
def exhibit(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    found = get_object_or_404(Evidence, game=visit.stored, key=key)
    return HttpResponse(found.jpeg, content_type="image/jpeg")
