from tests.who_may.roles import ANYBODY, DIRECT, ELSEWHERE, FLOOR, TELEVISION

GROUPS = [
    (ANYBODY, None, "television"),
    (ANYBODY, "television_id", "television-code"),
    (TELEVISION, "television_id", "television-door-code"),
    (FLOOR | ELSEWHERE, None, "television-scanned"),  # it leads to their own venue
    (FLOOR, "venue", "televisions television-pair television-unpair television-rename television-show-name"),
    (FLOOR, "venue", "television-show television-rotate"),
    (FLOOR, "venue", "television-show-sheet television-rotation-sheet television-name-sheet"),
    (FLOOR, "venue", "television-sound television-sound-sheet"),
    (TELEVISION, "television_id", "television-sound-report"),
    (DIRECT, "venue", "sounds sound-add sound-remove"),
    (DIRECT, "venue", "webhooks webhook webhook-log test-webhook retry-webhook skip-delivery remove-webhook"),
    (DIRECT, "venue", "pause-webhook resume-webhook replace-webhook-secret"),
    (ANYBODY, "venue", "sound-file"),
    (DIRECT, "venue", "embeds"),
    (ANYBODY, "league", "embed-league-standings"),
    (ANYBODY, "venue", "embed-venue-schedule embed-venue-results embed-venue-clock embed-venue-stream"),
    (ANYBODY, "event", "embed-event-results embed-event-clock embed-event-stream"),
    (FLOOR, "venue", "messages add-message place-message remove-message"),
    (DIRECT, "venue", "add-sponsor place-sponsor remove-sponsor"),
]
