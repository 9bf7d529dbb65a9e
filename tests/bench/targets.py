"""The most that each figure may be, by its key. A figure that is not here is only reported."""

MOST = {
    "tap_to_screen_p95_ms": 40,
    "bust_to_suggestion_p95_ms": 100,
    "memory_mb": 200,
    "festival_tap_to_screen_p95_ms": 250,
    "festival_bust_to_suggestion_p95_ms": 250,
    "festival_memory_mb": 1_000,
    "festival_cpu_per_tap_vs_bare_view": 6,
    "action_vs_bare_view": 2,
    "action_large_vs_small": 1.25,
    "action_late_vs_first_hand": 1.25,
    "pause_vs_bare_view": 3,
    "broadcast_vs_bare_websockets": 2,
    "taps_per_hand": 11,
    "taps_per_result": 5.5,
    "tap_shown_p95_ms": 50,
    "rush_answer_p95_ms": 1_000,
    "draw_ms": 2_000,
    "balance_plan_ms": 100,
    "break_plan_ms": 100,
    "slowest_page_ms": 1_000,
}
