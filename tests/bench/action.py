"""What one dealer action costs: against a bare view, in a large room, and late in a table's life."""

import asyncio
from collections import defaultdict
from contextlib import ExitStack
from random import Random
from statistics import median

from tests.bench import bare_view, dealers, servers
from tests.bench.devices import watching
from tests.bench.figures import typical
from tests.bench.rooms import Room, data_of

SMALL, LARGE, LATE_HAND = 11, 300, 500


def measure(report, options):
    """Each room has a server and a database of its own. They take turns, so that noise falls on all alike."""
    hands = range(1, (4 if options.quick else SMALL) + 1)
    sizes = {"small": SMALL, "large": LARGE} | ({} if options.quick else {"late": SMALL})
    with ExitStack() as running:
        tablets, started = {}, servers.start_together(running, report, len(sizes), bare_view.SETTINGS)
        for (name, size), server in zip(sizes.items(), started, strict=True):
            with data_of(server):
                room = Room(size * 9).start().track_hands()
                if not options.quick:
                    room.deal(room.numbers[len(hands) :])
                if name == "late":
                    room.play_hands(1, LATE_HAND - 2)
            tablets[name] = [room.tablet(server, 1 if name == "late" else number) for number in hands]
        times, bare = asyncio.run(_take_turns(tablets, report))
    cost = {name: typical(by_kind) for name, by_kind in times.items()}
    small, count = cost["small"], sum(map(len, times["small"].values()))
    kinds = ", ".join(f"{kind} {median(times['small'][kind]):.1f}" for kind in ("bet", "deal", "end"))
    note = f"{small:.1f} ms ({kinds}) against {median(bare):.1f} ms; {count} taps"
    report.add("action_vs_bare_view", "A dealer action against a bare view", small / median(bare), "x", note=note)
    for name, key, what in (
        ("large", "action_large_vs_small", f"A dealer action at {LARGE} tables against {SMALL}"),
        ("late", "action_late_vs_first_hand", f"A dealer action from a table's {LATE_HAND}th hand against its first"),
    ):
        if name in cost:
            report.add(key, what, cost[name] / small, "x", note=f"{cost[name]:.1f} ms against {small:.1f} ms")


async def _take_turns(tablets, report):
    """Every room plays the same hands. The first warms the servers up, and is not counted."""
    times, bare = {name: defaultdict(list) for name in tablets}, []
    for hand, screens in enumerate(zip(*tablets.values(), strict=True)):
        playing = {name: (screen, Random(hand)) for name, screen in zip(tablets, screens, strict=True)}
        async with watching(screens, report, pings=False):
            while playing:
                for name, (screen, rng) in list(playing.items()):
                    kind, took, bare_took = await _tap(screen, rng)
                    if hand:
                        times[name][kind].append(took)
                        bare += [bare_took] * (name == "small")
                    if kind == "end":
                        del playing[name]
    return times, bare


async def _tap(screen, rng):
    """Returns the kind of tap, and the milliseconds until its answer and the bare view's."""
    has_moved_on, button = dealers.moves_on_from(screen.html), dealers.next_in_play(screen.html, rng)
    path, values = button.path, button.values
    bare_took = await bare_view.time_to_answer(screen.device, **values)
    took = await bare_view.time_to_answer(screen.device, path, **values)
    await screen.shows(has_moved_on)
    return dealers.kind_of(button, screen.html), took, bare_took
