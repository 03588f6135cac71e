"""A loop that remembers what it drew. A step leaves most fighters, targets and lines of the log as they were.

    {% each fighter, is_acting in order with battle_id=battle.pk %} … {% endeach %}

The body sees only the names that the tag gives it, so the same values always draw the same thing. They must
be hashable, and never change.
"""

from functools import lru_cache
from typing import Any

from django import template
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.safestring import SafeString

register = template.Library()


class Each(template.Node):
    def __init__(
        self,
        names: list[str],
        rows: FilterExpression,
        shared: dict[str, FilterExpression],
        body: template.NodeList,
    ) -> None:
        self.names, self.rows, self.shared, self.nodelist = names, rows, shared, body
        self.drawn = lru_cache(maxsize=512)(self.draw)

    def render(self, context: template.Context) -> SafeString:
        shared = tuple(value.resolve(context) for value in self.shared.values())
        rows = self.rows.resolve(context) or ()
        return SafeString("".join(self.drawn(row, shared, context.template) for row in rows))

    def draw(self, row: Any, shared: tuple[Any, ...], page: template.Template) -> str:
        values = (*(row if len(self.names) > 1 else [row]), *shared)
        context = template.Context(
            dict(zip([*self.names, *self.shared], values, strict=True)), use_l10n=False
        )
        with context.render_context.push_state(page), context.bind_template(page):
            return self.nodelist.render(context)


@register.tag
def each(parser: Parser, token: Token) -> Each:
    words = token.split_contents()
    rows = words.index("in") + 1
    names = [name.rstrip(",") for name in words[1 : rows - 1]]
    shared = token_kwargs(words[rows + 2 :], parser)
    body = parser.parse(("endeach",))
    parser.delete_first_token()
    return Each(names, parser.compile_filter(words[rows]), shared, body)
