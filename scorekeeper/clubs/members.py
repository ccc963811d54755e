"""Changes to a club's members. None rewrites a game or a result, so each can be undone."""

from collections.abc import Iterable

from scorekeeper.clubs.changes import changing
from scorekeeper.clubs.models import Club, Member, Result
from scorekeeper.clubs.roster import Roster
from scorekeeper.engine.errors import Refusal, Unreadable
from scorekeeper.engine.players import name_key
from scorekeeper.engine.wording import quoted, text
from scorekeeper.formats.club_file import MemberStatus

MAX_MEMBERS = 1000


def admit(club: Club, names: Iterable[str]) -> list[Member]:
    """Make these names members. A guest or a retired member of that name becomes a member again."""
    with changing(club):
        roster = Roster(club)
        admitted = [
            roster[known.pk]
            if (known := roster.named(name)) and known.status != MemberStatus.FORMER
            else roster.add(name, MemberStatus.MEMBER)
            for name in names
        ]
        club.members.filter(pk__in=[one.pk for one in admitted]).update(status=MemberStatus.MEMBER)
        if club.members.filter(status=MemberStatus.MEMBER, merged_into=None).count() > MAX_MEMBERS:
            reason = text("A club can have {most} members. Retire some.", most=MAX_MEMBERS)
            raise Refusal("too_long", reason)
    return admitted


def rename(club: Club, member: Member, name: str) -> None:
    """Rename a member. The old name is kept too, as an offline phone may start games with it."""
    with changing(club):
        roster = Roster(club)
        own, key = roster[member.pk], name_key(name)
        if key != own.key:
            _check_free(roster, name)
            if not own.other_names.filter(key=own.key).exists():
                own.other_names.create(
                    club=club, name=own.name, key=own.key, status=MemberStatus.FORMER
                )
        own.name, own.key = name, key
        own.save()


def set_status(club: Club, member: Member, status: MemberStatus) -> None:
    with changing(club):
        club.members.filter(pk=member.pk).update(status=status)


def merge(club: Club, member: Member, into: Member) -> None:
    """Count one member's games for another from now on, by pointing the first at the second."""
    with changing(club):
        roster = Roster(club)
        own, kept = roster[member.pk], roster[into.pk]
        if own == kept:
            return
        games = Result.objects.filter(member__in=roster.ids_of(own)).values("club_game")
        if Result.objects.filter(member__in=roster.ids_of(kept), club_game__in=games).exists():
            names = {"one": own.name, "other": kept.name}
            raise Unreadable(
                text("{one} and {other} have played in the same game, so they are two.", **names)
            )
        club.members.filter(pk__in=roster.ids_of(own)).update(merged_into=kept)
        if kept.status == MemberStatus.GUEST:
            club.members.filter(pk=kept.pk).update(status=own.status)


def separate(club: Club, member: Member) -> None:
    """Undo a merge."""
    with changing(club):
        if club.members.filter(pk=member.pk, merged_into__isnull=False).exists():
            _check_free(Roster(club), member.name)
            status = MemberStatus.MEMBER if member.status == MemberStatus.FORMER else member.status
            club.members.filter(pk=member.pk).update(merged_into=None, status=status)


def _check_free(roster: Roster, name: str) -> None:
    if (other := roster.named(name)) and not other.merged_into_id:
        reason = text(
            "The club has {name} already. If they are one person, merge them.", name=quoted(name)
        )
        raise Unreadable(reason)
