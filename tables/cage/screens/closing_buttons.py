"""The buttons that close entry and the sale of chips early, or open them again."""

from tables.dealer.screens.parts import Button
from tournaments.core.controls import tap
from tournaments.models import Event


def entry_button(event: Event) -> Button:
    label = "Close entry now" if event.entry_open else "Open entry again"
    return Button(label, tap("entry-window", event.code, open=int(not event.entry_open)))


def sales_button(event: Event) -> Button:
    if not event.offers.add_on.chips:
        sold = "rebuys"
    else:
        sold = "rebuys and add-ons" if event.offers.rebuy.chips else "add-ons"
    label = f"Open {sold} again" if event.sales_closed else f"Close {sold} now"
    return Button(label, tap("sales", event.code, open=int(event.sales_closed)))
