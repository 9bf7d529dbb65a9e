from tests.who_may.roles import DESK

GROUPS = [
    (DESK, "event", "desk desk-find add admit pay pay-all refund cancel lapse claim-bust rename new-phone undo"),
    (DESK, "event", "put-first held-seat buy"),
]
