"""The kinds of visitor, grouped by what they may do."""

DIRECT = {"director"}
FLOOR = DIRECT | {"floor"}
DESK = FLOOR | {"desk"}
WATCH = DESK | {"observer"}
DEAL = FLOOR | {"dealer", "tablet"}
STAFF = WATCH | {"dealer"}
OUTSIDERS = {"stranger", "player", "former director", "director next door", "rival director", "other tablet"}
TELEVISION = {"television"}
ANYBODY = WATCH | DEAL | TELEVISION | OUTSIDERS
