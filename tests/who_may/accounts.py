from tests.who_may.roles import ANYBODY, DESK, DIRECT, FLOOR

GROUPS = [
    (ANYBODY, None, "home sign-in sign-out"),
    (ANYBODY, "token", "first-run join"),
    (DIRECT, "venue", "venue-settings new-venue staff add-staff set-role remove-staff invite rulebooks"),
    (DIRECT, "venue", "add-rulebook rulebook-file approve-rulebook delete-rulebook rulebook rulebook-terms"),
    (DIRECT, "venue", "rulebook-blinds rulebook-payouts merge-player erase-player duplicates import-players"),
    (DIRECT, "venue", "api-tokens make-api-token revoke-api-token"),
    (DIRECT, "venue", "panels place-panel reset-panels"),
    (DIRECT, "venue", "chip-set rulebook-prizes rulebook-offers"),
    (DIRECT, "venue", "move-in add-save moved-in rulebook-from-save"),
    (DESK - {"host"}, "venue", "players player edit-player player-particulars"),
    (FLOOR - {"host"}, "venue", "ban"),
]
