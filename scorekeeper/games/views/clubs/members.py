"""The members, and a page for each."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from ....engine.errors import Unreadable
from ....engine.players import name_key, read_name
from ....engine.wording import joined, plural, text
from ....sheets.club_file import Status
from ...clubs import members
from ...clubs.standings import career_of
from ...forms.clubs import read_id, read_member, read_names
from ...models import Member
from ..history import career_context
from .access import ClubVisit, for_hosts, for_members
from .standings import period_context, period_form

MOST_TOLD = 5  # a message travels in a cookie


@for_members
def everyone(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if request.method == "POST":
        if not (names := read_names(request.POST.get("names", ""))):
            raise Unreadable(text("Type the players’ names."))
        before = visit.roster.people(Status.MEMBER)
        admitted = members.admit(visit.club, names)
        said = [plural("{n} new member.", "{n} new members.", len(set(admitted) - set(before)))]
        said += [
            text("{name} counts for {member}.", name=name, member=member.name)
            for name, member in zip(names, admitted, strict=True)
            if name_key(name) != member.key
        ][:MOST_TOLD]
        return visit.to("members", saying=joined(" ", said))
    guests = visit.club.members.filter(status=Status.GUEST, results__isnull=False)
    played = set(guests.values_list("pk", flat=True).distinct())
    groups = [
        (text("Members"), visit.roster.people(Status.MEMBER)),
        (text("Guests"), [one for one in visit.roster.people(Status.GUEST) if one.pk in played]),
        (text("Retired"), visit.roster.people(Status.RETIRED)),
    ]
    return visit.render("clubs/members.html", {"groups": groups})


@for_members
def page(request: HttpRequest, visit: ClubVisit, member: int) -> HttpResponse:
    own, form = visit.roster[member], period_form(visit)
    career = career_of(own, visit.roster, form.period)
    people = {person.name: person for person in visit.roster.people()}

    def page_of(rival: Member) -> str:
        return reverse("member", args=[visit.secret, rival.pk], query=form.query)

    context = period_context(form) | career_context(career)
    context |= {
        "member": own,
        "rivalries": [(one, page_of(people[one.name])) for one in career.rivalries],
        "others": [person for person in people.values() if person != own],
        "other_names": own.other_names.exclude(key=own.key),
        "games_at": reverse("club_games", args=[visit.secret]),
    }
    return visit.render("clubs/member.html", context)


@require_POST
@for_hosts
def rename(request: HttpRequest, visit: ClubVisit, member: int) -> HttpResponse:
    members.rename(visit.club, visit.roster[member], read_name(request.POST.get("name")))
    return visit.to("member", member, saying=text("The name is saved."))


@require_POST
@for_hosts
def set_status(request: HttpRequest, visit: ClubVisit, member: int) -> HttpResponse:
    own = visit.roster[member]
    sayings = {
        Status.MEMBER: text("{name} is a member.", name=own.name),
        Status.RETIRED: text("{name} is retired.", name=own.name),
        Status.GUEST: text("{name} is a guest.", name=own.name),
    }
    status = next((one for one in sayings if one == request.POST.get("status")), Status.MEMBER)
    members.set_status(visit.club, own, status)
    return visit.to("member", own.pk, saying=sayings[status])


@require_POST
@for_hosts
def merge(request: HttpRequest, visit: ClubVisit, member: int) -> HttpResponse:
    kept = read_member(visit.roster, request.POST.get("into", ""))
    members.merge(visit.club, visit.roster[member], kept)
    return visit.to(
        "member", kept.pk, saying=text("Their games now count for {name}.", name=kept.name)
    )


@require_POST
@for_hosts
def separate(request: HttpRequest, visit: ClubVisit, member: int) -> HttpResponse:
    other = visit.club.members.get(pk=read_id(request.POST.get("other", "")))
    members.separate(visit.club, other)
    return visit.to("member", member, saying=text("{name} is another person.", name=other.name))
