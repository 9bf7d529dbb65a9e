from tests.who_may.roles import ANYBODY

GROUPS = [
    (ANYBODY, None, "healthz"),
    (ANYBODY, "token", "demo"),
]
