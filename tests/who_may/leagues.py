from tests.who_may.roles import ANYBODY, DIRECT

GROUPS = [
    (ANYBODY, "league", "standings league-player"),
    (ANYBODY, "event", "lobby-standings"),
    (DIRECT, "event", "event-league"),
    (DIRECT, "venue", "leagues league league-settings points-preview delete-league standings-file new-final"),
    (DIRECT, "venue", "import-results import-standings remove-league-import"),
]
