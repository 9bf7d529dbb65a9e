from tournaments.models.account import AccountEmail, AccountLink
from tournaments.models.alias import Alias
from tournaments.models.api_token import ApiToken
from tournaments.models.bounties import Drum, Envelope
from tournaments.models.conduct import Ban, Incident, Penalty, Statement
from tournaments.models.days import Bag, Day, Tournament
from tournaments.models.entry import Entry
from tournaments.models.event import Event
from tournaments.models.festival import Festival
from tournaments.models.house_rules import HouseRules
from tournaments.models.league import (
    Adjustment,
    CountedNight,
    ErasedName,
    League,
    LeagueImport,
    Score,
    Season,
    SeasonPeriod,
)
from tournaments.models.ledger import ChipChange, Payment, Payout, Slip
from tournaments.models.link import Link
from tournaments.models.log import Action, LogEntry, Request, Topic
from tournaments.models.look import Look
from tournaments.models.outbox import Outgoing, PushKey, Subscription
from tournaments.models.outside_league import OutsideLeague
from tournaments.models.own_page import EmailLink, ErasureRequest
from tournaments.models.past import PastImport, PastNight, PastResult
from tournaments.models.picture import Picture
from tournaments.models.player import Phone, Player, ReplacedPhone
from tournaments.models.publicity import Publicity
from tournaments.models.reminders import Follower, Reminded, ReminderLink, ReminderStop, ReminderTiming
from tournaments.models.saved_player import SavedPlayer
from tournaments.models.series import SeriesPlan
from tournaments.models.settling import Kitty, Transfer
from tournaments.models.shifts import DrawerCount, DrawerLine, Shift
from tournaments.models.staff import Power, Role, Staff
from tournaments.models.tickets import CashedSeat, Redemption, Satellite, Ticket
from tournaments.models.venue import Organisation, Venue

__all__ = [
    "AccountEmail",
    "AccountLink",
    "Action",
    "Adjustment",
    "Alias",
    "ApiToken",
    "Bag",
    "Ban",
    "CashedSeat",
    "ChipChange",
    "CountedNight",
    "Day",
    "DrawerCount",
    "DrawerLine",
    "Drum",
    "EmailLink",
    "Entry",
    "Envelope",
    "ErasedName",
    "ErasureRequest",
    "Event",
    "Festival",
    "Follower",
    "HouseRules",
    "Incident",
    "Kitty",
    "League",
    "LeagueImport",
    "Link",
    "LogEntry",
    "Look",
    "Organisation",
    "Outgoing",
    "OutsideLeague",
    "PastImport",
    "PastNight",
    "PastResult",
    "Payment",
    "Payout",
    "Penalty",
    "Phone",
    "Picture",
    "Player",
    "Power",
    "Publicity",
    "PushKey",
    "Redemption",
    "Reminded",
    "ReminderLink",
    "ReminderStop",
    "ReminderTiming",
    "ReplacedPhone",
    "Request",
    "Role",
    "Satellite",
    "SavedPlayer",
    "Score",
    "Season",
    "SeasonPeriod",
    "SeriesPlan",
    "Shift",
    "Slip",
    "Staff",
    "Statement",
    "Subscription",
    "Ticket",
    "Topic",
    "Tournament",
    "Transfer",
    "Venue",
]
