from tests.who_may.roles import DESK, DIRECT, FLOOR, WATCH

GROUPS = [
    (DESK, "event", "desk desk-find add admit pay pay-all refund cancel lapse claim-bust rename new-phone undo"),
    (DESK, "event", "put-first held-seat buy"),
    (DESK, "event", "pay-in tick-transfer settle-way kitty-sheet give-kitty"),
    (WATCH, "event", "settle-up tab-sheet"),
    (WATCH, "event", "bounties"),
    (DESK, "event", "type-envelope"),
    (DESK, "event", "correct-method"),
    (DIRECT, "venue", "set-up-cage"),
    (WATCH, "venue", "shifts shift-sheet export-shifts"),
    (DESK, "venue", "open-shift correct-float move-cash hand-in hand-back close-shift"),
    (FLOOR, "venue", "recount-shift"),
]
