from tests.who_may.roles import DEAL, DESK, FLOOR, WATCH

GROUPS = [
    (WATCH, "event", "floor floor-find entry-sheet table-sheet log results print hands hands-file hand hand-file"),
    (WATCH, "event", "incidents winnings payout receipts payment chips slip night-report export"),
    (FLOOR, "event", "change-sheet clock-sheet room-sheet typed-draw draw draw-by-cards start pause resume shift"),
    (FLOOR, "event", "jump hand-for-hand entry-window accept dismiss move seat lock block hold break-order"),
    (FLOOR, "event", "add-table room reinstate reorder finish correct-stacks chip-count finish-by-chips"),
    (FLOOR, "event", "optional-break announce extend-waitlist playing-dealer timer penalty-sheet penalise report"),
    (FLOOR, "event", "outage reconcile write-slip deal-page deal-preview make-deal award-seats knockout"),
    (DESK, "event", "pay-out"),
    (WATCH, "event", "day-draw"),
    (FLOOR, "event", "draw-day withdraw-draw use-free-seats open-day correct-bag bag-after-all out-after-all"),
    (FLOOR, "event", "edit-results correct-results add-result remove-result sales"),
    (FLOOR, "event", "draw-and-start approve-report decline-report allow-reports approve-claim decline-claim"),
    (DEAL, "loan", "give-up table-bag"),
    (WATCH, "event", "bag bag-slips bags-sheet"),
    (FLOOR, "event", "day-end-sheet last-hands play-on take-bags void-bag end-day another-day"),
]
