"""What a trace adds at the craps table: the dice, the point, and the bets that stay."""

from dataclasses import replace

from wagerlab.core.money import to_number
from wagerlab.core.seat import Staying
from wagerlab.core.session import Playable
from wagerlab.craps.dice import OFF, ROLLS, Roll, point_after
from wagerlab.craps.payout import is_off
from wagerlab.games.craps.layout import Thrown
from wagerlab.games.craps.session import Contracts, CrapsSession
from wagerlab.questions.trace.result import SpinRound, Stake


def with_dice(row: SpinRound, session: CrapsSession) -> SpinRound:
    """Return the round that a session has just played, with all that is particular to craps."""
    thrown, layout = session.spin.bin, session.table.layout
    assert isinstance(thrown, Thrown)
    off = [is_off(layout.position_of[bet.outcome], thrown.point, layout.house) for bet in session.placed]
    bets = [replace(bet, off=sits_out) for bet, sits_out in zip(row.bets, off, strict=True)]
    staying = _stakes(session.seat.staying)
    return replace(
        row, bets=bets, pocket=str(thrown.dice), dice=list(thrown.dice), point=thrown.point, staying=staying
    )


def watch_roll_out(session: Playable, number: int | None = None) -> list[SpinRound]:
    """Return a list that fills with the rolls that decide the bets still standing when a session ends."""
    rolls: list[SpinRound] = []
    if not isinstance(session, CrapsSession):
        return rolls
    seat, next_draw = session.seat, session.seat.next_draw

    def noted() -> int:
        contracts, draw = seat.staying, next_draw()
        assert contracts
        left, gain, _ = contracts.after(draw)
        row = SpinRound(
            session=number,
            round=seat.played + len(rolls) + 1,
            bets=_stakes(contracts),
            pocket=str(ROLLS[draw]),
            net=to_number(gain),
            bankroll=to_number(seat.ticks + gain),
            dice=list(ROLLS[draw]),
            point=point_after(rolls[-1].point or OFF, Roll(*rolls[-1].dice or ()))
            if rolls
            else session.table.point,
            staying=_stakes(left),
        )
        rolls.append(row)
        return draw

    seat.next_draw = noted
    return rolls


def _stakes(staying: Staying | None) -> list[Stake]:
    bets = staying.bets if isinstance(staying, Contracts) else ()
    return [Stake(str(position), to_number(ticks)) for position, ticks in bets]
