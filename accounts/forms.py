from typing import Any

from allauth.account.forms import LoginForm
from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from accounts.models import NAME_LENGTH, User
from accounts.signing_in import signed_in_user
from accounts.stale_saves import StaleSafeForm
from accounts.text import tidy

PASSWORD_LENGTH = 200
ADDRESS_TAKEN = "Another account already uses this address."


class NameField(forms.CharField):
    def __init__(self, label: str = "Your name", autocomplete: str = "name", **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": autocomplete})
        super().__init__(label=label, max_length=NAME_LENGTH, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class AddressField(forms.EmailField):
    def __init__(self, autocomplete: str = "username", **options: Any) -> None:
        widget = forms.EmailInput({"autocomplete": autocomplete, "autocapitalize": "none"})
        super().__init__(label="Email address", max_length=254, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class PasswordField(forms.CharField):
    def __init__(self, label: str, autocomplete: str = "current-password", **options: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete})
        super().__init__(label=label, max_length=PASSWORD_LENGTH, strip=False, widget=widget, **options)


def _new_password(label: str) -> PasswordField:
    return PasswordField(
        label, "new-password", validators=[validate_password], help_text="8 characters or more."
    )


class SignInForm(LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(login=AddressField(), password=PasswordField("Password"))


class AccountForm(forms.Form):
    """Opens an account, or signs in to the one that the address has."""

    name = NameField()
    email = AddressField()
    password = PasswordField(
        "Password",
        "new-password",
        help_text="New here? Choose 8 characters or more. Been before? Use your password.",
    )


class FirstAdminForm(forms.Form):
    name = NameField()
    email = AddressField()
    password = _new_password("Password")

    def clean_email(self) -> str:
        if User.objects.filter(email=self.cleaned_data["email"]).exists():
            raise forms.ValidationError(ADDRESS_TAKEN)
        return self.cleaned_data["email"]


class SignInLinkForm(forms.Form):
    password = _new_password("New password")

    def __init__(self, *args: Any, optional: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if optional:
            self.fields["password"].required = False
            self.fields["password"].label = "New password (optional)"
            self.fields["password"].help_text = "8 characters or more. You need one to sign in another time."


class ForgottenPasswordForm(forms.Form):
    email = AddressField()


class NameForm(StaleSafeForm):
    name = NameField(help_text="As your workshops see it.")


class GuardedForm(forms.Form):
    """A change that someone at an unattended laptop must not be able to make."""

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request, self.user = request, signed_in_user(request)
        if self.user.has_usable_password():
            self.fields["current_password"] = PasswordField("Current password")
            self.order_fields(["current_password"])

    def clean_current_password(self) -> None:
        if not authenticate(
            self.request, email=self.user.email, password=self.cleaned_data["current_password"]
        ):
            raise forms.ValidationError("That is not your password.")


class AddressForm(GuardedForm):
    email = AddressField("email")

    def clean_email(self) -> str:
        if User.objects.filter(email=self.cleaned_data["email"]).exclude(pk=self.user.pk).exists():
            raise forms.ValidationError(ADDRESS_TAKEN)
        return self.cleaned_data["email"]


class PasswordForm(GuardedForm):
    new_password = _new_password("New password")
