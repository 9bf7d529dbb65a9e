"""The account that somebody makes from an invitation."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import QuerySet

from tournaments.accounts.forms.accounts import AccountForm


class JoinForm(AccountForm):
    def __init__(self, data: Any, given_up: QuerySet[User]) -> None:
        """The sign-in names of the accounts in `given_up` can be had again."""
        super().__init__(data)
        self.given_up = given_up

    def clean_username(self) -> str:
        username: str = User.normalize_username(self.cleaned_data["username"]).lower()
        if User.objects.filter(username=username).exclude(pk__in=self.given_up).exists():
            raise forms.ValidationError(
                "That sign-in name is taken. If it is yours, sign in first, and then open this link again."
            )
        return username
