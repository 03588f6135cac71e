"""Every form says whose it is. `goblin_site.middleware.forms_stay_with_their_owner` holds it to that.

This library is built in, and its `csrf_token` takes the place of Django's, so no form has to ask.
"""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

FIELD = "form_owner"

register = template.Library()


@register.simple_tag(takes_context=True)
def form_owner(context: template.Context) -> str:
    """The id of the account that the page is drawn for, or nothing for a visitor."""
    user = getattr(getattr(context, "request", None), "user", None)
    return str(user.pk) if user and user.is_authenticated else ""


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    token, owner = CsrfTokenNode().render(context), form_owner(context)
    if not (token and owner):
        return token
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, FIELD, owner)
