"""The fields of a route, from the inputs and forms that its view declares."""

from django.urls import resolve

from tournaments.core.inputs.base import Input
from tournaments.core.inputs.common import Remedies
from tournaments.core.views.declaring import declared_by


def declared_at(address):
    return declared_by(resolve(address).func)


def fields_at(address):
    """A prefix such as `stack_` stands as `stack_1`."""
    declared = (*declared_at(address), Remedies)
    names = {name for one in declared for name in (one.names() if issubclass(one, Input) else one.base_fields)}
    return {f"{name}1" if name.endswith("_") else name for name in names}
