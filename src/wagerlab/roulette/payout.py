"""What a spin pays. These are pure functions, and all amounts are in ticks (half cents)."""

from collections.abc import Iterable
from fractions import Fraction

from wagerlab.roulette.bet import Bet
from wagerlab.roulette.outcome import ZEROS, Bin, ExactOdds, Outcome, winnings

# Even-money stakes that a zero has put in prison, each with its position.
Prison = tuple[tuple[Outcome, int], ...]
PRISON_RULES = frozenset({"en-prison", "en-prison-lost"})


def settle(bets: Iterable[Bet], winning: Bin, zero_rule: str = "none") -> int:
    """Return what the bets win or lose together when the ball falls in the winning bin.

    A bet that wins gains its stake times its odds, and one that loses costs its stake. Under la partage a
    zero costs an even-money bet only half. So 10 on red and 1 on 17 net 35 - 10 = 25 when 17 comes.
    """
    net, pays = 0, winning.pays
    for bet in bets:
        if (key := bet.outcome.key) in pays:
            net += winnings(bet.ticks, pays[key])
        elif zero_rule == "la-partage" and _touched_by_zero(bet, winning):
            net -= bet.ticks // 2
        else:
            net -= bet.ticks
    return net


def raised_odds(bets: Iterable[Bet], winning: Bin, spare: int) -> list[ExactOdds]:
    """Return what each bet gets on its opening stake, where raises are paid for in order out of `spare`."""
    found = []
    for bet in bets:
        if raised := winning.raised.get(bet.outcome.key):
            spare -= (more := min(bet.ticks * (raised.times - 1), spare))
        found.append(raised.net(1 + Fraction(more, bet.ticks)) if raised else winning.odds_on(bet.outcome))
    return found


def settle_prison(held: Prison, bets: Iterable[Bet], winning: Bin, zero_rule: str) -> tuple[int, Prison]:
    """Return the stakes that come back from prison, and those in prison afterwards, under an en prison rule.

    A zero imprisons the even-money bets. Any other number returns the held stakes that it wins, without
    winnings, and takes the rest. A second zero keeps them under `en-prison` and takes them otherwise.
    """
    if winning.pocket not in ZEROS:
        return sum(ticks for outcome, ticks in held if outcome in winning), ()
    prison = dict(held) if zero_rule == "en-prison" else {}
    for bet in bets:
        if _touched_by_zero(bet, winning):
            prison[bet.outcome] = prison.get(bet.outcome, 0) + bet.ticks
    return 0, tuple(prison.items())


def _touched_by_zero(bet: Bet, winning: Bin) -> bool:
    return winning.pocket in ZEROS and bet.outcome.is_even_money
