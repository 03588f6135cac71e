"""People's Markdown as HTML that runs nothing and loads nothing."""

import re

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

# Markdown fills out a table's short rows, and copies a named link wherever it is used, so a few lines can
# swell to megabytes. Text that would grow past these is shown as it was typed.
CELLS_FOR_A_CHARACTER = 2
LINK_LENGTH_FOR_A_CHARACTER = 20


def _lower_headings(state: StateCore) -> None:
    """The page owns h1 and h2, so the text's largest heading becomes h3."""
    headings = [token for token in state.tokens if token.type in ("heading_open", "heading_close")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(6, 3 + levels.index(token.tag))}"


def _images_as_links(state: StateCore) -> None:
    """A picture from another site would tell that site who is reading."""
    for block in state.tokens:
        children = []
        for token in block.children or []:
            if token.type == "image":
                address = str(token.attrs["src"])
                blank = token.copy(attrs={}, children=None, content="")
                children += [
                    blank.copy(type="link_open", tag="a", nesting=1, attrs={"href": address}),
                    blank.copy(type="text", tag="", content=token.content or address),
                    blank.copy(type="link_close", tag="a", nesting=-1),
                ]
            else:
                children.append(token)
        block.children = children


_parser = MarkdownIt("gfm-like", {"html": False, "breaks": True})
_parser.core.ruler.push("lower_headings", _lower_headings)
_parser.core.ruler.push("images_as_links", _images_as_links)
_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h3", "h4", "h5", "h6", "blockquote", "pre", "code", "em", "strong", "s", "a"),
        *("ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={"a": {"href", "title"}, "ol": {"start"}},
    # Right-to-left paragraphs find their own side, and a keyboard can scroll what is too wide.
    set_tag_attribute_values={
        **{tag: {"dir": "auto"} for tag in ("p", "ul", "ol", "blockquote", "h3", "h4", "h5", "h6")},
        **{tag: {"tabindex": "0"} for tag in ("pre", "table")},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)


def render_markdown(text: str) -> SafeString:
    if _table_cells(text) <= CELLS_FOR_A_CHARACTER * len(text):
        tokens = _parser.parse(text)
        if _link_length(tokens) <= LINK_LENGTH_FOR_A_CHARACTER * len(text):
            return mark_safe(_cleaner.clean(_parser.renderer.render(tokens, _parser.options, {})))
    return mark_safe(_cleaner.clean(linebreaks(text, autoescape=True)))


def _table_cells(text: str) -> int:
    """At most: as if each line were as wide as the widest above it since the last empty one."""
    cells = width = 0
    for line in re.split(r"\r\n?|\n", text):
        width = max(width, line.count("|")) if line.strip(" \t") else 0
        cells += width
    return cells


def _link_length(tokens: list[Token]) -> int:
    inline = (token for block in tokens for token in block.children or [])
    return sum(len(str(value)) for token in inline for value in token.attrs.values())
