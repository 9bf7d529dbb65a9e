"""One event from its making to its report, through the API alone, with a lobby that has to follow each step."""

from datetime import UTC, datetime
from itertools import islice

from tables.simulation.sample import names

PLAYERS, BUY_IN, REBUY = 12, 2_500, 1_000
POOL = PLAYERS * BUY_IN + REBUY


class WholeEvent:
    """`open_lobby` is given the event's code. The lobby's `shows` and `has_clock` wait until it does."""

    def __init__(self, program, open_lobby):
        self.program, self.open_lobby = program, open_lobby
        self.names, self.out, self.accepted = {}, [], []

    def do(self, path, **body):
        return self.program.do(f"/events/{self.code}/{path}", **body)

    def read(self, path):
        return self.program.read(f"/events/{self.code}/{path}")

    def tables(self):
        """The entries at each table in play, the fullest first."""
        in_play = [table for table in self.read("tables")["items"] if table["in_play"]]
        return sorted(([seat["entry"] for seat in table["seats"]] for table in in_play), key=len, reverse=True)

    def run(self):
        self.sign_up()
        self.start()
        self.rebuy_and_undo()
        self.play_down()
        self.pay_out()

    def sign_up(self):
        [venue] = self.program.read("/token")["venues"]
        terms = {"rulebook": "friendly", "capacity": PLAYERS, "table_size": 4, "buy_in": BUY_IN, "rebuy": REBUY}
        start = datetime.now(UTC).isoformat()
        made = self.program.do(f"/venues/{venue['code']}/events", name="Sample API night", starts_at=start, **terms)
        self.code = made["event"]["code"]
        self.lobby = self.open_lobby(self.code)
        self.lobby.shows("Sample API night", f"Seats left {PLAYERS}")
        for number, name in enumerate(islice(names(), PLAYERS)):
            entry = self.do("entries", name=name, paid=number > 0)["id"]
            self.names[entry] = name
            if number == 0:
                assert self.do(f"entries/{entry}/payments")["total"] == BUY_IN
        self.lobby.shows(*self.names.values())

    def start(self):
        self.do("draw")
        self.lobby.shows("Find your seat", f"{PLAYERS} players")
        assert list(map(len, self.tables())) == [4, 4, 4]
        self.do("clock/start")
        self.lobby.shows("Players 12 / 12", "$300")
        self.lobby.has_clock("Level 1", "running")
        self.do("clock/pause")
        self.lobby.has_clock("Level 1", "paused")
        self.do("clock/resume")
        self.do("clock/take-time", minutes=600, seen={"level": 1})
        self.lobby.has_clock("Level 2", "running")
        self.do("announce", text="Sample pizza has come")
        self.lobby.shows("Sample pizza has come")

    def rebuy_and_undo(self):
        rebuys, wrongly_out, *_ = self.tables()[0]
        self.do("busts", out=[{"entry": rebuys}])
        self.lobby.shows("Players 11 / 12")
        self.do(f"entries/{rebuys}/purchases", kind="rebuy", paid=True)
        self.lobby.shows("Players 12 / 12", "$310")
        mistake = self.do("busts", out=[{"entry": wrongly_out}])
        self.lobby.shows("Players 11 / 12")
        self.do(f"log/{mistake['undo']}/undo")
        self.lobby.shows("Players 12 / 12")
        self.do("clock/jump", level=5, is_break=True)
        self.lobby.has_clock("Break", "running")

    def play_down(self):
        """Two go out on the first hand, which leaves their table short. Entry stays open, so the floor finishes."""
        longer, shorter, winner, _ = self.tables()[0]
        state = self.do("busts", out=[{"entry": longer, "stack": 900}, {"entry": shorter, "stack": 400}], by=[winner])
        self.out += [shorter, longer]
        while (state := self.even_the_tables(state))["players_left"] > 1:
            self.lobby.shows(f"Players {state['players_left']} / {PLAYERS}")
            loser, winner, *_ = self.tables()[0]
            state = self.do("busts", out=[{"entry": loser}], by=[winner])
            self.out.append(loser)
        assert self.accepted == ["balance", "break", "final"]
        assert self.do("finish")["event"]["status"] == "finished"
        self.order = [winner, *reversed(self.out)]

    def even_the_tables(self, state):
        while offered := state["suggestion"]:
            state = self.do("suggestion/accept", seen=offered["key"])
            self.accepted.append(offered["kind"])
            if offered["kind"] == "final":
                self.lobby.shows("Final table")
            else:
                move = offered["moves"][0]
                self.lobby.shows(f"{move['name']} → Table {move['table']}, seat {move['seat']}")
        return state

    def pay_out(self):
        results = self.read("results")["items"]
        assert [(one["place"], one["name"]) for one in results] == [
            (place, self.names[entry]) for place, entry in enumerate(self.order, 1)
        ]
        self.lobby.shows(f"Winner {results[0]['name']} ${results[0]['cash'] // 100}")
        paid = [self.do(f"entries/{one['entry']}/payouts", seen=one["due"]) for one in self.read("winnings")["items"]]
        assert [(one["entry"], one["money"]) for one in paid] == [
            (entry, one["cash"]) for entry, one in zip(self.order, results, strict=True) if one["cash"]
        ]
        report = self.read("report")
        assert (report["prize_pool"], report["money_in"]["total"], report["money_out"]["total"]) == (POOL,) * 3
        assert [(one["taken"], one["paid_out"]) for one in report["methods"]] == [(POOL, POOL)]
        people = {line["by"] for line in self.program.read(f"/events/{self.code}/log", limit=500)["items"]}
        assert people - {"automatic"} == {"Sample program, API"}
