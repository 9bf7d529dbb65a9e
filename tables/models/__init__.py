from tables.models.fact import Fact
from tables.models.hand import Hand
from tables.models.handover import Handover
from tables.models.messages import Sponsor, TickerMessage
from tables.models.outage import EventPulse, Outage, Pulse
from tables.models.phone_claim import PhoneClaim
from tables.models.report import PlayerReport
from tables.models.seat import Move, Seat
from tables.models.side_panels import Panel, SidePanels
from tables.models.sound import Sound, SoundFile, Speaker
from tables.models.table import EventRoom, EventTable, FloorCall, Table
from tables.models.tablet import Tablet
from tables.models.television import Television
from tables.models.told import Told
from tables.models.webhook import Delivery, Noticed, Webhook

__all__ = [
    "Delivery",
    "EventPulse",
    "EventRoom",
    "EventTable",
    "Fact",
    "FloorCall",
    "Hand",
    "Handover",
    "Move",
    "Noticed",
    "Outage",
    "Panel",
    "PhoneClaim",
    "PlayerReport",
    "Pulse",
    "Seat",
    "SidePanels",
    "Sound",
    "SoundFile",
    "Speaker",
    "Sponsor",
    "Table",
    "Tablet",
    "Television",
    "TickerMessage",
    "Told",
    "Webhook",
]
