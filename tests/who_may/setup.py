from tests.who_may.roles import DIRECT, FLOOR, STAFF, WATCH

GROUPS = [
    (STAFF, "venue", "venue"),
    (DIRECT, "venue", "new-event read-names"),
    (DIRECT, "venue", "look try-look upload-picture look-preview"),
    (FLOOR, "venue", "tablets pair unpair"),
    (DIRECT, "event", "details payouts cancel-event event-rules event-rules-file keep-rulebook repeat prize-plan"),
    (DIRECT, "event", "play-again later-nights"),
    (DIRECT, "event", "offers design import-blinds import-payouts import-entries"),
    (DIRECT, "venue", "new-tournament"),
    (DIRECT, "event", "add-day edit-day cancel-day cancel-tournament"),
    (WATCH, "event", "codes days"),
    (FLOOR, "event", "blinds event-tables"),
]
