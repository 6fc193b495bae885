"""An analysis in a few plain sentences: how sessions end, what they come to and what they cost."""

from wagerlab.core.figures import Figure
from wagerlab.core.messages import said
from wagerlab.core.money import to_number
from wagerlab.core.session import Limits
from wagerlab.display import words
from wagerlab.display.blocks import Block, Paragraph
from wagerlab.display.words import in_words, value_and_range
from wagerlab.questions.analyze.endings import happens, shown_endings, stop_name
from wagerlab.questions.analyze.result import Analysis, Visits
from wagerlab.questions.assumptions import rival

# The least chance at which an ending is worth a mention. Losing everything is at any, and so is a goal.
_WORTH_NAMING = {"quit": 1e-4, "time": 1e-3}
_WORTH_EXPLAINING = 0.005  # the chance of stopping early with money left


def verdict(analysis: Analysis) -> str:
    """Return the whole verdict as one paragraph."""
    return " ".join(verdict_paragraphs(analysis))


def verdict_paragraphs(analysis: Analysis) -> list[str]:
    """Return the verdict on one session, then any on stopping early, on the stops and on many visits."""
    if analysis.rounds.high == 0 and analysis.bust.value == 1:
        text = "You cannot cover the first bet, so nothing is played and you keep your {start}."
        cure = "Lower {option.unit}, or bring a larger {option.bankroll}."
        return [said(text, cure=cure, start=words.money(analysis.setup.start))]
    if analysis.rounds.high == 0 and analysis.stop_loss.value == 1:
        text = "Even the first bet could pass the hard stop, so nothing is played and you keep your {start}."
        return [said(text, start=words.money(analysis.setup.start))]
    if "win" in analysis.figures:
        session = [_match(analysis), _endings(analysis), on_average(analysis)]
    else:
        session = [_ahead(analysis), _endings(analysis), _typical(analysis), on_average(analysis)]
        session.append(by_the_hour(analysis))
    stops = [_short(analysis), _trailing(analysis), _before_stop(analysis), _overshoot(analysis)]
    visits = [_visits(analysis, analysis.visits)] if analysis.visits else []
    return [text for part in (session, stops, visits) if (text := " ".join(filter(None, part)))]


def best_match_blocks(analysis: Analysis) -> list[Block]:
    """Return the line that sets the best possible chance to win beside a player's, if it was solved."""
    if not analysis.best:
        return []
    return [Paragraph(f"With best play the chance to win is {words.chance(analysis.best['win'])}.")]


def visits_caption(visits: Visits) -> str:
    """Return the caption of the chart of visits, which the report and the workbench both draw."""
    chances = [point.ahead for point in visits.curve]
    first, last = (in_words(visits.method, chances[at], words.chance) for at in (0, -1))
    caption = f"The chance that all your visits so far add up to a gain: {first} after one"
    caption += f", and {last} after {visits.count:,}." if visits.count > 1 else "."
    if visits.method == "simulation":
        caption += " The pale band shows 95% intervals."
    elif any((figure.high or 0) - (figure.low or 0) > 1e-3 for figure in chances):
        caption += " The pale band shows certain bounds."
    return caption


def _chance(analysis: Analysis, name: str) -> str:
    return in_words(analysis.method, analysis.figures[name], words.chance)


def _ahead(analysis: Analysis) -> str:
    ahead = analysis.figures["ahead"]
    if (ahead.high or 0) < words.NEVER:
        return f"You {_never(ahead)} leave ahead."
    return f"You leave ahead in {_share(analysis.method, ahead, 'sessions')}."


def _never(figure: Figure) -> str:
    return "practically never" if figure.high else "never"


def _share(method: str, figure: Figure, of: str) -> str:
    value, spread = value_and_range(method, figure, words.chance)
    return f"{value} {'of ' * ('%' in value)}{of}" + (f" ({spread})" if spread else "")


def _match(analysis: Analysis) -> str:
    win, draw, lose = (
        _share(analysis.method, analysis.figures["win"], "matches"),
        *(_chance(analysis, n) for n in ("draw", "lose")),
    )
    return f"Against {rival(analysis.setup.options.beat)} you win {win}, draw {draw} and lose {lose}."


def _endings(analysis: Analysis) -> str:
    """Return the ways in which sessions end, likeliest first."""
    shown, goal = shown_endings(analysis), analysis.figures["goal"]
    out_of_reach = analysis.setup.goal and (goal.high or 0) < words.NEVER
    named = [
        ending
        for ending in sorted(shown, key=lambda ending: -(ending.figure.value or 0))
        if (ending.name == "goal" and not out_of_reach)
        or (happens(ending.figure) and (ending.figure.value or 0) >= _WORTH_NAMING.get(ending.name, 0))
    ]
    sentences = [f"You {_never(goal)} reach the goal."] if out_of_reach else []
    if named and ([ending.name for ending in named] != ["time"] or not analysis.setup.options.has_length):
        deeds = [f"{ending.deed} in {_chance(analysis, ending.name)}" for ending in named]
        sentences.append(f"You {words.listed(deeds)}.")
    return " ".join(sentences)


def _short(analysis: Analysis) -> str:
    """Return what going bust and running short mean, and what they leave."""
    typical, least = analysis.typical, _least_to_go_on(analysis)
    keep = _kept(analysis, "short", typical.left, typical.short_ahead) if typical else ""
    bust = (
        f"Going bust is being left with less than {least}." if least else "Going bust is losing everything."
    )
    if keep:
        return f"{bust} Running short is stopping at a bet you cannot cover, {keep}."
    return bust * bool(least)


def _least_to_go_on(analysis: Analysis) -> str:
    """Return in words the amount under which a session is bust, if some that go bust have money left."""
    broke, final = analysis.figures.get("broke"), analysis.distributions["final"]
    if not (broke and happens(broke) and analysis.setup.game.for_money):
        return ""
    least = to_number(Limits.of(analysis.setup.options).broke)
    nothing = sum(chance for value, chance in zip(final.values, final.chances, strict=True) if value == 0)
    if nothing >= (broke.low or 0) - 1e-9 and not any(0 < (value or 0) < least for value in final.values):
        return ""
    called = "one unit" if least == float(analysis.setup.options.unit) else "the least bet"
    return f"{called} ({words.money(least)})"


def _before_stop(analysis: Analysis) -> str:
    typical, options = analysis.typical, analysis.setup.options
    if not typical or not options.hard_stop:
        return ""
    capped = f"The hard stop caps your loss at {words.money(options.nearest_stop or 0)}."
    keep = _kept(analysis, "before_stop", typical.left_before_stop, typical.before_stop_ahead)
    return f"{capped} Sessions that leave before it do so {keep}." if keep else capped


def _kept(analysis: Analysis, ending: str, left: Figure | None, ahead: Figure | None) -> str:
    """Return what the sessions of an ending keep, as the end of a sentence, or nothing if they are few."""
    if not (amount := _amount(analysis, left)) or (analysis.figures[ending].value or 0) < _WORTH_EXPLAINING:
        return ""
    text = f"typically with {amount} of your {words.money(analysis.setup.start)} left"
    if not ahead or (ahead.value or 0) < 1e-3:
        return text
    return f"{text}; {_share(analysis.method, ahead, 'those sessions')} are in fact ahead"


def _trailing(analysis: Analysis) -> str:
    if not (trail := analysis.setup.options.trailing_stop):
        return ""
    if analysis.setup.options.trailing_share:
        percent, first = (
            analysis.setup.options.trailing_percent,
            words.money(analysis.setup.start - float(trail)),
        )
        return f"The trailing stop stays {percent} below your peak, so it starts at {first}."
    share = (
        f"{100 * float(trail) / analysis.setup.start:.4g}% of the starting {analysis.setup.game.words.money}"
    )
    return f"The trailing stop stays {words.money(trail)} below your peak, which is {share}, not of the peak."


def _typical(analysis: Analysis) -> str:
    typical, points = analysis.typical, " points" * (not analysis.setup.game.for_money)
    if typical is None:
        return ""
    win, loss = (_amount(analysis, figure) for figure in (typical.win, typical.loss))
    if win and loss:
        return f"A winning session typically gains {win}{points}, and a losing one loses {loss}."
    if win:
        return f"A winning session typically gains {win}{points}."
    return f"A losing session typically loses {loss}{points}." if loss else ""


def _amount(analysis: Analysis, figure: Figure | None) -> str:
    """Return a median with its range, or nothing where it rests on too few sessions to have one."""
    if figure is None or figure.value is None or figure.low is None or figure.high is None:
        return ""
    if figure.low == figure.high:
        return "about " * analysis.sampled + words.money(figure.value)
    return in_words(analysis.method, figure, words.money)


def on_average(analysis: Analysis) -> str:
    """Return what a session costs, or gains where the odds favour the player."""
    setup, final = analysis.setup, analysis.figures["final"]
    start, called = setup.start, setup.game.words
    average = in_words(analysis.method, final, words.mean)
    if not setup.game.for_money:
        return f"The average {called.money} is {average}."
    if setup.fair:
        rounds = f"any fixed number of {words.plural(called.round)}"
        return f"{called.fair} is fair: over {rounds} it costs nothing on average."
    favour = f"{called.premise}, these odds favour you" if called.premise else "These odds favour the player"
    if final.value is None and analysis.favours_player:
        return f"{favour}: a session that survives its start gains without limit."
    if final.high is None and analysis.sampled:
        return f"The one session played ended with {words.money(final.value or 0)} of {words.money(start)}."
    cost = analysis.cost
    if (cost.value or 0) < 0 and analysis.favours_player and cost.high is not None and cost.high >= 0:
        unsure = "Some of these bets may favour the player, but these figures cannot tell a gain from a loss"
        return f"{unsure}: on average your {words.money(start)} becomes {average}."
    if (cost.value or 0) < 0 and analysis.favours_player:
        gain = in_words(analysis.method, cost.times(-1), words.mean)
        return f"{favour}: on average a session gains {gain} on your {words.money(start)}."
    if (cost.value or 0) < 0:
        truth = "a loss" if setup.edge else "no gain"
        return f"By luck these sessions ended with {average} on average; the true average is {truth}."
    if cost.low is None:
        return f"On average a session costs you at most {words.mean(cost.high or 0)} of {words.money(start)}."
    lost = in_words(analysis.method, cost, words.mean)
    return f"On average a session costs you {lost} of your {words.money(start)}."


def by_the_hour(analysis: Analysis) -> str:
    """Return how long a session lasts and what an hour of it costs, or nothing where there is no pace."""
    hours, cost = analysis.hours_played, analysis.cost_per_hour
    if not hours or not cost or cost.value is None:
        return ""
    lasts = f"A session lasts {in_words(analysis.method, hours, words.mean)} hours on average"
    if analysis.setup.fair or (cost.value < 0 and not (analysis.favours_player and (cost.high or 0) < 0)):
        return f"{lasts}."
    does, amount = ("gains", cost.times(-1)) if cost.value < 0 else ("costs", cost)
    return f"{lasts}, so an hour of play {does} you {in_words(analysis.method, amount, words.mean)}."


def _overshoot(analysis: Analysis) -> str:
    setup, chance, typical = analysis.setup, analysis.overshoot, analysis.typical
    if not (chance and chance.low and typical and typical.worst_loss and setup.options.nearest_stop):
        return ""
    stop, worst = float(setup.options.nearest_stop), typical.worst_loss
    which = "the worst that was played lost" if analysis.sampled else "the worst loses"
    at_least = "at least " * (analysis.method == "bounded")
    # A trailing stop may have risen by then, so the session may have passed it by more.
    past = "at least " * bool(setup.options.trailing_stop) + words.money(round(worst - stop, 3))
    cure = said(" With {option.hard_stop:true} you leave rather than make a bet that could pass it.")
    return (
        f"The last bet can overshoot {stop_name(setup)}: you lose more than {words.money(stop)} in "
        f"{_share(analysis.method, chance, 'sessions')}, and {which} {at_least}{words.money(worst)}, "
        f"which is {past} past it.{cure * setup.game.for_money}"
    )


def _visits(analysis: Analysis, visits: Visits) -> str:
    ahead, behind = (in_words(visits.method, visits.figures[n], words.chance) for n in ("ahead", "behind"))
    setup, net = analysis.setup, visits.figures["net"]
    chances = f"being ahead in all is {ahead}, and of being behind {behind}"
    if not setup.game.for_money:  # where "ahead" could be taken for "ahead of the rival"
        chances = f"ending with more points in all than you started with is {ahead}, and with fewer {behind}"
    visited = f"After {words.count(visits.count, 'visit')}, each with a fresh {setup.game.words.money}"
    text, points = f"{visited}, your chance of {chances}.", " points" * (not setup.game.for_money)
    if analysis.sampled and setup.game.for_money:  # which may be known better than the sample's average
        net = analysis.cost.times(-visits.count)
    if setup.fair or net.value is None or net.low is None or net.high is None:
        return text
    if net.value < 0:
        lost = in_words(analysis.method, net.times(-1), words.mean)
        return f"{text} On average they cost you {lost}{points}."
    if setup.game.for_money and not analysis.favours_player:
        return text  # a lucky sample, which the verdict has explained
    return f"{text} On average they gain {in_words(analysis.method, net, words.mean)}{points}."
