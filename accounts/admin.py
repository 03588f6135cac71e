from importlib import import_module
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin, messages
from django.contrib.auth.models import Group
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.details import change_name
from accounts.links import site_url
from accounts.models import User
from accounts.ownership import forget_old_address, shut_everyone_out
from accounts.sign_in_links import LIFETIME, sign_in_path
from accounts.stale_saves import StaleSafeAdmin

# Rights are two tick boxes on the account, and campus sign-in is set from the environment.
# Their apps load after this one, so their pages are registered here in order to be taken away.
for app in ("django.contrib.auth", "allauth.account", "allauth.socialaccount"):
    import_module(f"{app}.admin")
admin.site.unregister([Group, EmailAddress, SocialAccount, SocialApp, SocialToken])


def show_sign_in_link(request: HttpRequest, user: User) -> None:
    text = "Give {} this sign-in link. It works once, within {} days: <code>{}</code>"
    messages.info(request, format_html(text, user.name, LIFETIME.days, site_url(request, sign_in_path(user))))


def hand_over_if_unproven(request: HttpRequest, user: User) -> None:
    """Before an account gains power: whoever opened it, a facilitator perhaps, may not be whom it names."""
    if not user.email_confirmed:
        shut_everyone_out(user)
        messages.warning(
            request,
            f"Nobody has shown that {user.email} belongs to whoever opened this account, "
            "so its password no longer works and it is signed out everywhere.",
        )
        show_sign_in_link(request, user)


class UserAdminForm(ModelForm):
    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if holder := User.objects.filter(email=email).exclude(pk=self.instance.pk).first():
            raise ValidationError(f"The account of {holder.name} already uses this address.")
        return email


@admin.register(User)
class UserAdmin(StaleSafeAdmin):
    form = UserAdminForm
    list_display = ["name", "email", "email_confirmed", "may_create_workshops", "is_staff", "is_active"]
    list_filter = ["may_create_workshops", "is_staff", "is_active"]
    search_fields = ["name", "email"]
    ordering = ["name", "id"]
    actions = ["allow_workshops", "make_sign_in_links"]
    fieldsets = [
        (None, {"fields": ["name", "email", "email_confirmed"]}),
        ("Rights", {"fields": ["may_create_workshops", "is_staff", "is_active"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        # Nobody can take away their own rights, so the site always keeps an admin.
        return ["email_confirmed", *(["is_staff", "is_active"] if obj == request.user else [])]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """People delete their own accounts, which also clears their work out of every app."""
        return False

    def save_model(self, request: HttpRequest, obj: User, form: "ModelForm[Any]", change: bool) -> None:
        obj.is_superuser = obj.is_staff
        if not change:
            obj.set_unusable_password()
            obj.save()
            show_sign_in_link(request, obj)
            return
        obj.save()
        if "name" in form.changed_data:
            change_name(obj, obj.name)
        if obj.email != form.initial["email"]:
            forget_old_address(obj)
        if obj.is_staff and "is_staff" in form.changed_data:
            hand_over_if_unproven(request, obj)

    @admin.action(description="Let them create workshops", permissions=["change"])
    def allow_workshops(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        queryset.update(may_create_workshops=True)
        messages.success(request, "They may now create workshops.")

    @admin.action(description="Make a one-time sign-in link", permissions=["change"])
    def make_sign_in_links(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        if queryset.count() > 20:
            messages.error(request, "Choose 20 accounts at most.")
            return
        for user in queryset:
            show_sign_in_link(request, user)
