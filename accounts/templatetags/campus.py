from django import template

from accounts.campus import provider_name

register = template.Library()
register.simple_tag(provider_name, name="campus_name")
