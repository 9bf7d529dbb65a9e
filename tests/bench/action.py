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
SEATS_MODE_TAPS = 20


def measure(report, options):
    """Each room has a server and a database of its own. They take turns, so that noise falls on all alike."""
    hands = range(1 + (10 if options.quick else 30))
    sizes = {"small": SMALL, "large": LARGE} | ({} if options.quick else {"late": SMALL})
    with ExitStack() as running:
        tables, in_seats_mode = {}, {}
        started = servers.start_together(running, report, len(sizes), bare_view.SETTINGS)
        for (name, size), server in zip(sizes.items(), started, strict=True):
            with data_of(server):
                tables[name], in_seats_mode[name] = _set_up(name, size, server, hands, options)
        times, bare = asyncio.run(_take_turns(tables, report))
        next_hand, its_bare = asyncio.run(_in_seats_mode(in_seats_mode["small"], report))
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
    note = f"{next_hand:.1f} ms against {its_bare:.1f} ms; {SEATS_MODE_TAPS} taps"
    report.add(
        "next_hand_vs_bare_view", "Next hand in seats mode, against a bare view", next_hand / its_bare, "x", note=note
    )


def _set_up(name, size, server, hands, options):
    """Returns a screen and a dealer for each hand, and the screen of the last table, which is in seats mode."""
    room = Room(size * 9).start().track_hands(but=[size])
    numbers = [1 if name == "late" else 1 + hand % (SMALL - 1) for hand in hands]
    dealing = {number: dealers.InActionMode(Random(number)) for number in numbers}
    if not options.quick:
        room.deal(room.numbers[SMALL - 1 : -1])
    if name == "late":
        room.play_hands(1, dealing[1], LATE_HAND - 2)
    return [(room.tablet(server, number), dealing[number]) for number in numbers], room.tablet(server, size)


async def _take_turns(tables, report):
    """Every room plays the same hands. The first warms the servers up, and is not counted."""
    times, bare = {name: defaultdict(list) for name in tables}, []
    for hand, in_each_room in enumerate(zip(*tables.values(), strict=True)):
        playing = dict(zip(tables, in_each_room, strict=True))
        for _, dealer in in_each_room:
            dealer.rng = Random(hand)
        async with watching([screen for screen, _ in in_each_room], report, pings=False):
            while playing:
                for name, (screen, dealer) in list(playing.items()):
                    kind, took, bare_took = await _tap(screen, dealer)
                    if hand:
                        times[name][kind].append(took)
                        bare += [bare_took] * (name == "small")
                    if kind == "end":
                        del playing[name]
    return times, bare


async def _in_seats_mode(screen, report):
    """Returns the median of the taps, and of the bare view."""
    dealer = dealers.InSeatsMode()
    async with watching([screen], report, pings=False):
        _, took, bare_took = zip(*[await _tap(screen, dealer) for _ in range(SEATS_MODE_TAPS)], strict=True)
    return median(took), median(bare_took)


async def _tap(screen, dealer):
    """Returns the kind of tap, and the milliseconds until its answer and the bare view's."""
    tap = dealer.next_tap(screen.html)
    bare_took = await bare_view.time_to_answer(screen.device, **tap.form)
    took = await bare_view.time_to_answer(screen.device, tap.path, **tap.form)
    await screen.shows(tap.has_shown)
    return tap.does, took, bare_took
