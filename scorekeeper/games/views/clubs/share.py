"""A club's two links and their QR codes."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from ....engine.wording import text
from ...browsers import browser_of
from ...clubs import links
from ...forms.fields import SecretField, cleaned
from ...models import new_secret
from ...network import public_origin
from .access import ClubVisit, for_hosts, for_members


@for_members
def page(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    origin, reachable = public_origin(request)
    context = {
        "reachable": reachable,
        "showing_link": visit.showing_link("club"),
        "own_link": origin + reverse("club", args=[visit.secret]),
    }
    return visit.render("clubs/share.html", context)


class ReplaceLinkForm(forms.Form):
    link = forms.ChoiceField(choices=[("running", ""), ("showing", "")], required=False)
    secret = SecretField()


@require_POST
def replace(request: HttpRequest, secret: str) -> HttpResponse:
    sent = cleaned(ReplaceLinkForm(request.POST))
    running, new = sent["link"] == "running", sent["secret"] or new_secret()
    # Sent again after a lost answer, it comes to an address that it has itself closed.
    if running and (club := links.club_run_by(new)):
        return _replaced(ClubVisit(request, club, new))
    return _replace(request, secret, running=running, new="" if links.club_with(new) else new)


@for_hosts
def _replace(request: HttpRequest, visit: ClubVisit, running: bool, new: str) -> HttpResponse:
    if new and running:
        links.replace_running_link(visit.club, new, browser_of(request))
        visit.secret = new
    elif new:
        links.replace_showing_link(visit.club, new)
    return _replaced(visit)


def _replaced(visit: ClubVisit) -> HttpResponse:
    return visit.to("club_share", saying=text("The link has been replaced. This is the new one."))
