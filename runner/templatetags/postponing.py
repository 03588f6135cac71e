from django import template

from runner.postponing import still_to_come_today

register = template.Library()
register.simple_tag(still_to_come_today)
