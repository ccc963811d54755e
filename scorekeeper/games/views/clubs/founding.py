"""Getting a club onto this phone: making one, being given its link, and letting it go."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from ....engine.errors import Unreadable
from ....engine.wording import text
from ....sheets.club_file import Status
from ...browsers import games_of, zone_of
from ...choices import rules_choices
from ...clubs import changes, links
from ...forms.clubs import FoundingForm, read_link
from ...forms.fields import cleaned
from ...lanes import Lane, step_aside
from ...limits import count_new_game
from ...models import NightTable, StoredGame
from ...services import MOST_SAVED_RULES
from ..access import Visit, for_watchers
from ..home import clubs_context


def page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        context = clubs_context(request) | {"games": free_games(request).count()}
        return render(request, "clubs/founding.html", context)
    sent = cleaned(FoundingForm(request.POST))
    count_new_game(request)
    games = ids_of(request, free_games(request)) if sent["with_games"] else []
    club = changes.found(sent["name"], zone_of(request), sent["secret"])
    changes.save_rules(
        club, [one for one in rules_choices(request) if one.saved][:MOST_SAVED_RULES]
    )
    changes.add_games(club, games, Status.MEMBER)
    return redirect("club", club.running_secret)


def free_games(request: HttpRequest) -> QuerySet[StoredGame]:
    """This browser's, that no club has."""
    return games_of(request).filter(sitting=None)


def ids_of(request: HttpRequest, games: QuerySet[StoredGame]) -> list[int]:
    """The latest first, so that a new member gets their name as it was last spelled."""
    ids = list(games.values_list("pk", flat=True))
    if len(ids) > changes.GAMES_AT_ONCE:
        step_aside(request, Lane.FILES)
    return ids


@require_POST
def open_link(request: HttpRequest) -> HttpResponse:
    """A home-screen app has no address bar. The link's host is ignored."""
    path = read_link(request.POST.get("link", ""))
    secret = path.split("/")[2]
    found = {
        "c": links.club_with(secret),
        "g": StoredGame.by_secret(secret),
        "t": NightTable.objects.filter(secret=secret).first(),
    }
    if not found[path[1]]:
        raise Unreadable(text("This server knows no such link. It may have been replaced."))
    return redirect(path)


@for_watchers
def club_of_a_game(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A game's link gives no way into its club, so it takes one that this browser has."""
    for club, secret in links.clubs_of(request):
        if club.sittings.filter(game=visit.stored).exists():
            return redirect("club", secret)
    context = {"games": free_games(request).count(), "lacks_the_link": True}
    return render(request, "clubs/founding.html", clubs_context(request) | context)


@require_POST
def let_go(request: HttpRequest) -> HttpResponse:
    if not (club := links.club_with(request.POST.get("club", ""))):
        raise Http404
    response = redirect("clubs")
    links.let_go(request, response, club)
    return response
