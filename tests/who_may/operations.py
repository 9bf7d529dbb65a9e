from tests.who_may.roles import ANYBODY, DIRECT

GROUPS = [
    (ANYBODY, None, "healthz tablet-worker"),
    (ANYBODY, "token", "demo"),
    (DIRECT, "venue", "choose-address"),
]
