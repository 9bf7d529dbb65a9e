from tests.who_may.roles import DESK, FLOOR

GROUPS = [
    (DESK, "event", "door-check burst-sheet remove-burst keep-burst"),
    (FLOOR, "event", "release-alternates"),
]
