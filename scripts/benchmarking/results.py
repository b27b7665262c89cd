"""Results, as a Markdown table and as a chart."""

import html
import math
from dataclasses import dataclass

from benchmarking.timing import Sample
from benchmarking.trial import FLOOR, OURS

MEMORY_PEER = "mold3"

LABEL_WIDTH = 340
PLOT_WIDTH = 420
MARGIN = 28
ROW_HEIGHT = 18
BAR_HEIGHT = 12


@dataclass
class Result:
    title: str
    output_bytes: int
    medians: dict[str, Sample]

    def fastest_peer(self) -> str:
        peers = [name for name in self.medians if name not in (OURS, FLOOR)]
        return min(peers, key=lambda name: self.medians[name].wall_ms)

    def speed_up(self) -> float:
        return self.medians[self.fastest_peer()].wall_ms / self.medians[OURS].wall_ms


def figure(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:.0f}"


def markdown_table(headings: list[str], rows: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(headings) - 1)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [headings, rule, *rows])


def summary_row(result: Result, names: list[str]) -> list[str]:
    ours = result.medians[OURS]
    peer = result.medians.get(MEMORY_PEER)
    # No peak shows below the benchmark's own, which is what cp gets.
    peak_is_known = ours.peak_mb > result.medians[FLOOR].peak_mb
    return [
        f"`{result.title}`",
        figure(result.output_bytes / 1e6),
        *(figure(result.medians[name].wall_ms) if name in result.medians else "" for name in names),
        f"{result.speed_up():.1f}",
        f"{ours.cpu_ms / peer.cpu_ms:.0%}" if peer else "",
        f"{ours.peak_mb / peer.peak_mb:.0%}" if peer and peak_is_known else "",
    ]


def summary_table(results: list[Result]) -> str:
    met = dict.fromkeys(name for result in results for name in result.medians)
    names = sorted(met, key=lambda name: name == FLOOR)
    headings = ["Link", "MB", *names, "Speed-up", "CPU", "Memory"]
    return markdown_table(headings, [summary_row(result, names) for result in results])


def draw_chart(results: list[Result]) -> str:
    """An SVG picture with a bar for each speed-up."""
    largest = math.ceil(max(result.speed_up() for result in results))
    step = PLOT_WIDTH / largest
    bottom = 2 * MARGIN + ROW_HEIGHT * len(results)
    width = LABEL_WIDTH + PLOT_WIDTH + 3 * MARGIN
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + MARGIN}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LABEL_WIDTH}" y="{MARGIN}" font-size="14">Speed of gild over the fastest peer</text>',
    ]
    for tick in range(1, largest + 1):
        x = LABEL_WIDTH + tick * step
        shapes.append(f'<path d="M{x:.0f} {2 * MARGIN - BAR_HEIGHT}V{bottom}" stroke="#ccc"/>')
        shapes.append(f'<text x="{x:.0f}" y="{bottom + ROW_HEIGHT}" text-anchor="middle">{tick}x</text>')
    for row, result in enumerate(sorted(results, key=Result.speed_up, reverse=True)):
        top = 2 * MARGIN + row * ROW_HEIGHT
        length = result.speed_up() * step
        note = html.escape(f"{result.speed_up():.1f}x {result.fastest_peer()}")
        shapes += [
            f'<g transform="translate({LABEL_WIDTH} {top})">',
            f'<text x="-6" y="10" text-anchor="end">{html.escape(result.title)}</text>',
            f'<rect width="{length:.0f}" height="{BAR_HEIGHT}" fill="#b8860b"/>',
            f'<text x="{length + 6:.0f}" y="10">{note}</text></g>',
        ]
    return "\n".join([*shapes, "</svg>\n"])
