from tests.who_may.roles import ANYBODY, DEAL, FLOOR

GROUPS = [
    (ANYBODY, None, "tablet"),
    (DEAL, "loan", "leave table-penalise procedures forfeit-pot table-buy see-receipts race-sheet set-out-race"),
    (DEAL, "loan", "race next-hand set-button presence bust still-in count call-floor end-call table-undo mode"),
    (DEAL, "loan", "facts set-game deal enter rule step-back confirm-busts what-happened cards-sheet"),
    (FLOOR, "loan", "settle-fact"),
    (DEAL, "table", "dealer dealers-sheet name-dealer"),
]
