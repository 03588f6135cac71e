from django import template

from workshops.markdown import render_markdown

register = template.Library()
register.filter("markdown", render_markdown)
