"""Making a pick, written once for every engine in the kernels' subset of Python.

Options and spreads are named by their numbers in the playbook. `player` is whichever runs the script.
"""

from typing import Any, NamedTuple

NEVER = 1 << 36  # the age of what has not come
_PLACES = 1 << 13  # more than a pick has options


class Picking(NamedTuple):
    """How a pick is made: its place, its order, its memory, and the `most` options offered and `taken`."""

    at: int
    by: str | None
    memory: int
    most: int
    taken: int
    grows: bool
    apart: bool


class Shortlist:
    """The options that are offered to a pick, and their ranking. Takes how the pick is made."""

    offered = ranked = 0

    def __init__(self, picking: Picking) -> None:
        self.at, self.by, self.memory, most, taken, self.grows, self.apart = picking
        self.skips = self.grows or self.apart  # and so may need any place in the ranking
        self.room, self.options = most if self.skips else taken, [0] * (most + 1)
        self.best = [0] * (self.room + 1)
        self.in_bits = self.unlisted = False  # unlike a kernel's OptionSet
        self.in_order = self.by is None or self.by == "random"

    def offer(self, option: int, fits: bool) -> None:
        """Add an option if it fits."""
        self.options[self.offered] = option
        self.offered += fits

    def rank(self, offer: int, score: int, counts: bool) -> None:
        """Give an offer its place, if it counts. The higher score wins, and else the earlier offer."""
        if counts:
            key, at = score * _PLACES - offer, min(self.ranked, self.room)
            while at and self.best[at - 1] < key:
                self.best[at] = self.best[at - 1]
                at -= 1
            self.best[at] = key
            self.ranked += 1

    def option_at(self, place: int) -> int:
        """Return the option that has a place, from 0 for the best."""
        return self.options[place if self.in_order else -self.best[place] & _PLACES - 1]


def choose(player: Any, offers: Shortlist, take: int, look_back: int, at_least: int) -> None:
    """Have a pick hold the best of the options that were offered."""
    if not offers.in_order:
        _rank(player, offers, look_back, at_least)
    ranked = offers.offered if offers.in_order else offers.ranked
    if offers.skips:
        _add_the_best(player, offers, take, ranked)
        return
    taken = max(0, min(take, ranked))
    for place in range(taken):
        player.hold(offers.at, place, _next_best(player, offers, place))
    player.keep(offers.at, taken)


def _next_best(player: Any, offers: Shortlist, place: int) -> int:
    if offers.by == "random":
        options, other = offers.options, place + player.draw(offers.offered - place)
        options[place], options[other] = options[other], options[place]
    return offers.option_at(place)


def _add_the_best(player: Any, offers: Shortlist, take: int, ranked: int) -> None:
    """Take options one by one, skipping what is held already and, to keep them apart, what touches that."""
    taken, place = player.holds(offers.at) if offers.grows else 0, 0
    while taken < take and place < ranked:
        option, clashes = _next_best(player, offers, place), False
        for earlier in range(taken):
            held = player.held_at(offers.at, earlier)
            if player.watch_of(held) == player.watch_of(option):
                clashes |= player.bets_of(held) == player.bets_of(option)
            if offers.apart:
                clashes |= player.touch(player.watch_of(held), player.watch_of(option))
        if not clashes:
            player.hold(offers.at, taken, option)
            taken += 1
        place += 1
    player.keep(offers.at, taken)


def keep_touching(player: Any, offers: Shortlist, spread: int) -> None:
    """Withdraw the offers that share no pocket with a spread."""
    offered, offers.offered = offers.offered, 0
    for offer in range(offered):
        option = offers.options[offer]
        offers.offer(option, player.touch(player.watch_of(option), spread))


def positions_held(player: Any, pick: int) -> int:
    """Return how many positions the options that a pick holds stand for."""
    count = 0
    for place in range(player.holds(pick)):
        count += player.size(player.bets_of(player.held_at(pick, place)))
    return count


def has_position(player: Any, spread: int, position: int) -> bool:
    """Tell whether a spread has a chip on a position."""
    found = False
    for chip in range(player.size(spread)):
        found |= player.position(spread, chip) == position
    return found


def had_result(player: Any, spread: int, result: int) -> bool:
    """Tell whether a chip on one of a spread's positions has just won, for 1, or lost, for -1."""
    found = False
    for chip in range(player.size(spread)):
        found |= player.decided(player.position(spread, chip)) == result
    return found


def _rank(player: Any, offers: Shortlist, look_back: int, at_least: int) -> None:
    offers.ranked = 0
    for offer in range(offers.offered):
        watch = player.watch_of(offers.options[offer])
        if offers.by == "latest":
            age = player.age(offers.memory, watch, look_back)
            offers.rank(offer, -age, age < NEVER)
        elif offers.by == "sleeping":
            slept = at_least <= 0 or player.gap(offers.memory, watch) >= at_least
            offers.rank(offer, player.age(offers.memory, watch, 1), slept)
        else:
            hits = player.count(offers.memory, watch, look_back)
            offers.rank(offer, hits if offers.by == "hot" else -hits, at_least <= 0 or hits >= at_least)


def drop_winners(player: Any, pick: int) -> int:
    """Take the options that the ball is in out of a pick, and return how many those are."""
    kept, held = 0, int(player.holds(pick))
    for place in range(held):
        option = player.held_at(pick, place)
        player.hold(pick, kept, option)
        kept += not player.came(player.watch_of(option))
    player.keep(pick, kept)
    return held - kept
