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
@for_hosts
def replace(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    sent = cleaned(ReplaceLinkForm(request.POST))
    if sent["link"] == "running":
        visit.secret = links.successor(request, visit.secret)
        links.replace_running_link(visit.club, visit.secret, browser_of(request))
    elif not links.club_with(sent["secret"]):  # or else the form has been sent before
        links.replace_showing_link(visit.club, sent["secret"] or new_secret())
    return visit.to("club_share", saying=text("The link has been replaced. This is the new one."))
