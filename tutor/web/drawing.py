"""Where the parts of a picture go. The templates in `templates/art` draw them."""

from itertools import cycle, pairwise
from typing import NamedTuple

from exercises.phrases import signed
from exercises.strategies import NumberLine, TenFrames

_LINE_WIDTH = 300
_SHORTEST_HOP = 44
_LONGEST_HOP = 3 * _SHORTEST_HOP
_LANES = (50, 72, 50, 28)
"""How far across its land each stop lies, in hundredths. The style sheet has the same."""


def frame_dots(frames: TenFrames) -> list[str]:
    """The look of each place in the frames, which are filled in order."""
    dots = ["first"] * frames.first + ["more"] * frames.more
    for place in frames.crossed_places:
        dots[place] = "gone"
    empty_places = -len(dots) % 10
    return dots + ["empty"] * empty_places


class Hop(NamedTuple):
    """An arc over a number line, from left to right."""

    left: float
    right: float
    label: str


class LinePicture(NamedTuple):
    """A number line, which always rises to the right."""

    hops: list[Hop]
    stops: list[tuple[float, str]]
    """How far across each stop is, and its label."""
    width: float
    is_rising: bool


def line_picture(line: NumberLine) -> LinePicture:
    """Hops are to scale, except that each has room for its label, and none is very long."""
    stops = sorted(line.stops)
    is_rising = line.stops[-1] > line.stops[0]
    scale = _LINE_WIDTH / max(stops[-1] - stops[0], 1)
    places = [0.0]
    hops = []
    for low, high in pairwise(stops):
        length = min(max((high - low) * scale, _SHORTEST_HOP), _LONGEST_HOP)
        places.append(round(places[-1] + length, 1))
        label = f"+{high - low}" if is_rising else signed(low - high)
        hops.append(Hop(places[-2], places[-1], label))
    unknown = line.stops[-1] if line.hide_end else None
    labels = ["?" if stop == unknown else signed(stop) for stop in stops]
    return LinePicture(hops, list(zip(places, labels, strict=True)), places[-1], is_rising)


def road(stop_count: int) -> str:
    """An SVG path that winds through each stop, on a drawing with 100 units for each."""
    heights = [100 * place + 32 for place in range(stop_count)]
    points = zip(cycle(_LANES), heights)
    path = [f"M{_LANES[0]} 0V32"]
    for (x, y), (next_x, next_y) in pairwise(points):
        control_points = f"{x} {y + 60} {next_x} {next_y - 60}"
        path.append(f"C{control_points} {next_x} {next_y}")
    return "".join(path)
