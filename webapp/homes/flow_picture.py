"""Lay out “What leaves your home”: kinds of data on the left, destinations on the right, and lines between them.

The names are HTML, so that they keep their size and wrap on a narrow screen. Each column's rows share its height
equally, and the SVG with the lines is stretched to that height.
"""

from collections.abc import Container, Sequence
from statistics import mean
from typing import Literal, NamedTuple

from smarthome.checks.home_report import Finding
from smarthome.flows.outflows import Outflow, Verdict
from smarthome.home.policies import SEVERITIES, rank_severity

WIDTH = 100
ROW_HEIGHT = 56
# Lines that meet at one name end beside each other, within this much of its height.
PORTS_HEIGHT = 32
PORT_DISTANCE = 7
MAX_LINES = 8
MAX_ROWS = 5
# A line is `flagged` if there is a finding about it, though no setting forbids it.
Style = Verdict | Literal["flagged"]
WORST_FIRST: tuple[Style, ...] = ("denied", "flagged", "unknown", "no_settings", "allowed")
ICONS = {
    "pictures": "camera",
    "sound": "microphone",
    "whereabouts": "person",
    "security": "door",
    "sleep": "clock",
    "calendar": "calendar",
    "devices": "plug",
    "messages": "mail",
    "usage": "chart",
    "public": "eye",
    "chat": "chat",
    "ai": "sparkle",
    "speech": "speaker",
    "assistant": "microphone",
    "web": "share",
    "maker": "cloud",
    "analytics": "chart",
    "phone": "phone",
    "unknown": "question",
}

# The key of a kind of data, and that of a destination.
Pair = tuple[str, str]


class Node(NamedTuple):
    key: str
    label: str
    icon: str
    flows: list[Outflow]  # The worst first.

    @property
    def denied_count(self) -> int:
        return sum(flow.verdict == "denied" for flow in self.flows)

    @property
    def recipients(self) -> list[str]:
        return list(dict.fromkeys(flow.recipient for flow in self.flows))


class Line(NamedTuple):
    path: str  # In SVG's syntax.
    style: Style  # That of the worst of the flows that it stands for.
    # The rows of its two ends.
    left: int
    right: int


class FlowPicture(NamedTuple):
    kinds: list[Node]
    destinations: list[Node]
    lines: list[Line]  # The worst last, so that they lie on top.
    view_box: str
    styles: list[Style]  # Those that the lines have.
    all_kinds: list[Node]  # With those that are not drawn.
    is_partial: bool


def draw_flows(outflows: Sequence[Outflow], findings: Sequence[Finding] = ()) -> FlowPicture:
    """Lay out a line for each of the worst pairs of a kind of data and a destination that some flow joins."""
    severities = {finding.key: rank_severity(finding.severity) for finding in findings}

    def rank(flow: Outflow) -> tuple[int, int]:
        severity = min((severities[key] for key in flow.findings if key in severities), default=len(SEVERITIES))
        return severity, WORST_FIRST.index(_choose_style(flow, severities))

    kinds: dict[str, Node] = {}
    destinations: dict[str, Node] = {}
    styles: dict[Pair, Style] = {}
    for flow in sorted(outflows, key=rank):
        _add_flow(kinds, flow.data, flow.data_label, flow)
        _add_flow(destinations, flow.destination, flow.destination_label, flow)
        styles.setdefault((flow.data, flow.destination), _choose_style(flow, severities))
    drawn = {pair: styles[pair] for pair in _choose_pairs(list(styles))}

    # The kinds stay in the order of their seriousness.
    left = list(dict.fromkeys(kind for kind, _destination in drawn))
    right = _order_destinations(left, list(drawn))
    height = ROW_HEIGHT * max(len(left), len(right))
    rows = {pair: (left.index(pair[0]), right.index(pair[1])) for pair in drawn}
    lines = []
    for pair, style in reversed(drawn.items()):
        start, end = rows[pair]
        ends_from_start = sorted(other_end for other_start, other_end in rows.values() if other_start == start)
        starts_to_end = sorted(other_start for other_start, other_end in rows.values() if other_end == end)
        start_y = (start + 0.5) * height / len(left) + _find_port(end, ends_from_start)
        end_y = (end + 0.5) * height / len(right) + _find_port(start, starts_to_end)
        lines.append(Line(_write_curve(start_y, end_y), style, start, end))
    return FlowPicture(
        kinds=[kinds[key] for key in left],
        destinations=[destinations[key] for key in right],
        lines=lines,
        view_box=f"0 0 {WIDTH} {height}",
        styles=sorted(set(drawn.values()), key=WORST_FIRST.index),
        all_kinds=list(kinds.values()),
        is_partial=len(drawn) < len(styles),
    )


def _choose_style(flow: Outflow, finding_keys: Container[str]) -> Style:
    has_finding = any(key in finding_keys for key in flow.findings)
    return "flagged" if has_finding and flow.verdict != "denied" else flow.verdict


def _choose_pairs(worst_first: list[Pair]) -> list[Pair]:
    """Take the worst pairs that a phone has room for."""
    chosen: list[Pair] = []
    for pair in worst_first:
        kinds, destinations = zip(*chosen, pair, strict=True)
        if len(chosen) == MAX_LINES or max(len(set(kinds)), len(set(destinations))) > MAX_ROWS:
            break
        chosen.append(pair)
    return chosen


def _add_flow(nodes: dict[str, Node], key: str, label: str, flow: Outflow) -> None:
    node = nodes.setdefault(key, Node(key, label, ICONS[key], flows=[]))
    node.flows.append(flow)


def _order_destinations(left: list[str], pairs: list[Pair]) -> list[str]:
    """Put each destination level with the data that it gets, so that few lines cross: the barycentre heuristic."""
    source_rows: dict[str, list[int]] = {}
    for kind, destination in pairs:
        source_rows.setdefault(destination, []).append(left.index(kind))
    return sorted(source_rows, key=lambda destination: mean(source_rows[destination]))


def _find_port(other_row: int, other_rows: list[int]) -> float:
    """Return how far from a name's middle the line ends that leads to `other_row`, of all those in `other_rows`."""
    distance = min(PORT_DISTANCE, PORTS_HEIGHT / len(other_rows))
    middle = (len(other_rows) - 1) / 2
    return (other_rows.index(other_row) - middle) * distance


def _write_curve(start_y: float, end_y: float) -> str:
    bend = WIDTH * 0.4
    return f"M0 {start_y:.1f}C{bend:g} {start_y:.1f} {WIDTH - bend:g} {end_y:.1f} {WIDTH} {end_y:.1f}"
