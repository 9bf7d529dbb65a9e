from tests.who_may.roles import ANYBODY

GROUPS = [
    (ANYBODY, "token", "connect-phone picture"),
    (ANYBODY, "venue", "events board board-invitation"),
    (ANYBODY, "event", "play terms public-results register withdraw forget lobby lobby-invitation door-code"),
    (ANYBODY, "event", "public-seats lobby-seats"),
    (ANYBODY, "event", "own-bust-sheet make-report withdraw-report"),
    (ANYBODY, "event", "listed-sheet claim-name withdraw-claim"),
]
