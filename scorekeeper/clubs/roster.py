"""A club's people, and which of them each name in a game stands for."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from scorekeeper.clubs.models import Club, Member
from scorekeeper.engine.players import name_key
from scorekeeper.formats.club_file import MemberStatus

STRANGER = 0  # a name that the club has never seen; no member has this id


class Roster:
    """All of a club's members under all their names, read in one query."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self._by_id: dict[int, Member] = {}
        self._by_key: dict[str, Member] = {}
        # A present name goes before a former one of someone else's.
        for member in sorted(club.members.order_by("pk"), key=lambda m: not m.merged_into_id):
            self._note(member)

    def _note(self, member: Member) -> Member:
        self._by_id[member.pk] = self._by_key[member.key] = member
        return member

    def __contains__(self, member: object) -> bool:
        return member in self._by_id

    def __getitem__(self, member: int) -> Member:
        """Give the member with this id, or the one that they have been merged into."""
        if member not in self._by_id:  # added since this was read
            self._note(self.club.members.get(pk=member))
        own = self._by_id[member]
        return self[own.merged_into_id] if own.merged_into_id else own

    def ids_of(self, member: Member) -> list[int]:
        """List a member's id, and the ids of all their other names."""
        return [one for one in list(self._by_id) if self[one] == member]

    def distinct(self, members: Iterable[int]) -> list[int]:
        """Follow merges, and leave out the ids that then repeat."""
        return list(dict.fromkeys(self[member].pk for member in members))

    def people(self, *statuses: MemberStatus) -> list[Member]:
        """List those with any of these statuses, or everyone, in order of name."""
        own = (member for member in self._by_id.values() if not member.merged_into_id)
        wanted = (member for member in own if member.status in (statuses or list(MemberStatus)))
        return sorted(wanted, key=lambda member: member.key)

    def named(self, name: str) -> Member | None:
        """Find the row with this name, which may be a former or a merged name."""
        return self._by_key.get(name_key(name))

    def add(self, name: str, status: MemberStatus) -> Member:
        """Give the member who has this name now, creating one if there is none."""
        member, _ = self.club.members.get_or_create(
            key=name_key(name), merged_into=None, defaults={"name": name, "status": status}
        )
        return self._note(member)

    def match_members(
        self,
        names: Sequence[str],
        before: Sequence[Any],
        starters: int,
        elsewhere: Collection[int] = (),
    ) -> list[int | None]:
        """Give each player a member's id, `STRANGER` or None. `before` is a `ClubGame.people`.

        A player stays who they were when the club first saw the game, whatever members are called
        later. One that the table renames becomes the member of that name if there is one, unless
        that member sits `elsewhere`.
        """
        found: dict[int, int | None] = {}

        def take(player: int, member: int | None) -> None:
            seated = self.distinct(filter(None, found.values()))
            if player not in found and not (member and self[member].pk in seated):
                found[player] = member

        earlier = list(enumerate(zip(names, before, strict=False)))
        for player, (name, (was_called, member)) in earlier:
            if name_key(name) == name_key(was_called):
                take(player, member)
        known = [(player, own) for player, name in enumerate(names) if (own := self.named(name))]
        for player, own in sorted(known, key=lambda one: bool(one[1].merged_into_id)):
            if self[own.pk].pk not in elsewhere:
                take(player, own.pk)
        for player, (_, (_, member)) in earlier[:starters]:
            if member:
                take(player, member)
        for player, own in known:
            if not own.merged_into_id or self[own.pk].pk in elsewhere:
                take(player, None)
        return [found.get(player, STRANGER) for player in range(len(names))]
