"""Pages that are one form and nothing more."""

from typing import TypedDict

from django.forms import BaseForm


class FormPage(TypedDict):
    form: BaseForm


class EditPage(FormPage):
    seen: str  # a fingerprint of what the form shows, which a save sends back
