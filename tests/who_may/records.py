from tests.who_may.roles import ANYBODY, DIRECT, WATCH

GROUPS = [
    (ANYBODY, "venue", "public-history public-record own-record"),
    (WATCH, "venue", "history history-file history-nights player-history past-night"),
    (DIRECT, "venue", "publish-history correct-past-night remove-past-night past-imports remove-past-import"),
    (DIRECT, "venue", "privacy"),
]
