"""An entry's money, for the pages that list entries."""

from django import template

from tournaments.models import Entry
from tournaments.selectors import paid

register = template.Library()


@register.filter
def paid_with(entry: Entry) -> paid.Paid:
    return paid.of_entry(entry)
