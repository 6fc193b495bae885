"""Making a pick: filtering its options, ranking them and taking the first."""

from wagerlab.betting.rules.definition import ONE, Choice
from wagerlab.betting.rules.memory import Gaps, Latest, Window
from wagerlab.betting.rules.playbook import Option, allowed
from wagerlab.betting.rules.player_state import PlayerState
from wagerlab.betting.rules.positions import masks

Ranked = list[tuple[Option, int]]  # each option with the pockets that it watches


def choose(player: PlayerState, at: int) -> tuple[Option, ...]:
    """Return what the player's pick number `at` chooses now. Ties go by the order listed."""
    pick = player.book.system.picks[at]
    take, look_back, at_least = map(player.value, (pick.take, pick.look_back, pick.at_least))
    within = player.mask(pick.within) if pick.within else player.book.everywhere
    outside = player.mask(pick.outside)
    options = [(option, mask) for option, mask in _options(player, at) if allowed(mask, within, outside)]
    take = min(max(0, take // ONE), len(options))
    if pick.by == "random":
        for place in range(take):
            other = place + player._seat.draw(len(options) - place)
            options[place], options[other] = options[other], options[place]
    elif pick.by:
        options = _ranked(player, at, options, look_back // ONE, at_least)
    return tuple([option for option, _ in options[:take]])


def _options(player: PlayerState, at: int) -> Ranked:
    found: Ranked = []
    for option in player.book.options[at]:
        if isinstance(option, Option):
            found.append((option, player.watched(option)))
            continue
        for outcome, _ in player.positions([option]).chips:
            name, mask = (outcome.name.lower(),), masks(player.book.layout)[outcome]
            found.append((Option(Choice(name, name), mask), mask))
    return found


def _ranked(player: PlayerState, at: int, options: Ranked, look_back: int, at_least: int) -> Ranked:
    """Return the options that qualify, best first."""
    book = player.book
    kind, memory = book.memories[book.memory_of[at]], player.memories[book.memory_of[at]]
    match kind:
        case Latest():
            order = kind.order(memory, look_back)
            scores = [(_place(order, mask), option, mask) for option, mask in options]
            scores = [score for score in scores if score[0] < len(order)]
        case Gaps():
            order = kind.order(memory)
            slept = [(option, mask) for option, mask in options if kind.gap(memory, mask) * ONE >= at_least]
            scores = [(-_place(order, mask), option, mask) for option, mask in slept]
        case Window():
            sign = -1 if book.system.picks[at].by == "hot" else 1
            counts = zip(kind.counts(memory, [mask for _, mask in options], look_back), options, strict=True)
            scores = [
                (sign * count, option, mask) for count, (option, mask) in counts if count * ONE >= at_least
            ]
    return [(option, mask) for _, option, mask in sorted(scores, key=lambda score: score[0])]


def _place(order: list[int], mask: int) -> int:
    """Return the place of the first group with one of these pockets, or one past the last."""
    return next((place for place, group in enumerate(order) if group & mask), len(order))
