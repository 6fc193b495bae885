"""All that `spins` says of a record: its hits, the tests for bias and its streaks."""

from wagerlab.records.bias import find_bias, too_short_note
from wagerlab.records.read.doubts import UNSOUND
from wagerlab.records.read.reading import Recording
from wagerlab.records.streaks import streaks
from wagerlab.results.spins import PocketHits, SpinsResult
from wagerlab.roulette.layout import colour, layout_of


def examined(recording: Recording) -> SpinsResult:
    """Return what the recorded spins say about their wheel."""
    layout, total = layout_of(recording.wheel), len(recording.spins)
    sound = UNSOUND.isdisjoint(note.code for note in recording.notes)
    bias = find_bias(recording.hits, layout.pockets, sound)
    return SpinsResult(
        wheel=recording.wheel,
        count=total,
        reading=recording.reading,
        hits=[PocketHits(p, colour(p), hits) for p, hits in zip(layout.pockets, recording.hits, strict=True)],
        expected_hits=total / len(layout.pockets),
        bias=bias,
        streaks=streaks(recording.spins, layout),
        notes=recording.notes + ([too_short_note(recording.hits)] if bias.verdict == "too-short" else []),
        spins=recording.pockets(),
    )
