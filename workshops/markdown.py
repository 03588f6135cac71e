"""People's Markdown as HTML that runs nothing, loads nothing and hides none of their words.

Most writers type prose and do not know that it is Markdown. Text that Markdown would cut short, swell or
take long over is shown as it was typed.
"""

import re

import nh3
from django.utils.html import linebreaks
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from workshops import prose_rules

# A named link is copied wherever it is used, so a few lines can swell to megabytes.
LINK_LENGTH_FOR_A_CHARACTER = 20
# A step is one try of the parser's rules. Counting them bounds the time, whatever the machine or its load.
STEPS_FOR_ANY_TEXT = 2500
CHARACTERS_FOR_A_STEP = 3
STEPS_FOR_A_BLOCK = STEPS_FOR_A_CELL = 3
# Each level of a list takes two.
NESTING = 32


class _Unfit(Exception):
    """The text is better shown as it was typed."""


def _spend(env: EnvType, steps: int) -> bool:
    env["steps"] -= steps
    if env["steps"] < 0:
        raise _Unfit
    return False


def _count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return _spend(state.env, 1 if silent else STEPS_FOR_A_BLOCK)


def _count_inline(state: StateInline, silent: bool) -> bool:
    # Looking ahead for the end of a bracket is repeated for every bracket that is still open.
    return _spend(state.env, 1 + state.level if silent else 1)


def _check_words(state: StateCore) -> None:
    """The parser drops whatever is nested too deeply, and the cells that a table has no heading for."""
    kept = "".join(token.content + token.info for token in state.tokens)
    if _letters(kept) < _letters(state.src):
        raise _Unfit


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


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
                attrs = {"href": token.attrs["src"], "title": token.attrs.get("title", "")}
                children += [
                    Token("link_open", "a", 1, attrs=attrs),
                    Token("text", "", 0, content=token.content),
                    Token("link_close", "a", -1),
                ]
            else:
                children.append(token)
        block.children = children


_parser = MarkdownIt("gfm-like", {"html": False, "breaks": True, "maxNesting": NESTING})
_parser.block.ruler.before("table", "count", _count_block, {"alt": ["paragraph", "blockquote", "list"]})
_parser.inline.ruler.before("text", "count", _count_inline)
_parser.core.ruler.push("lower_headings", _lower_headings)
_parser.core.ruler.push("images_as_links", _images_as_links)
_parser.use(prose_rules.read_as_prose)
_parser.core.ruler.after("block", "check_words", _check_words)
_cleaner = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h3", "h4", "h5", "h6", "blockquote", "pre", "code", "em", "strong", "s", "a"),
        *("ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={"a": {"href"}, "ol": {"start"}, "li": {"value"}},
    # Right-to-left paragraphs find their own side, and a keyboard can scroll what is too wide.
    set_tag_attribute_values={
        **{tag: {"dir": "auto"} for tag in ("p", "ul", "ol", "blockquote", "h3", "h4", "h5", "h6")},
        **{tag: {"tabindex": "0"} for tag in ("pre", "table")},
    },
    url_schemes={"http", "https", "mailto"},
    link_rel="noopener noreferrer nofollow",
)


def render_markdown(text: str) -> SafeString:
    try:
        html = _parser.renderer.render(_parse(text), _parser.options, {})
    except _Unfit:
        html = linebreaks(text, autoescape=True)
    return mark_safe(_cleaner.clean(html))


def _parse(text: str) -> list[Token]:
    env = {"steps": STEPS_FOR_ANY_TEXT + len(text) // CHARACTERS_FOR_A_STEP}
    _spend(env, STEPS_FOR_A_CELL * _table_cells(text) + _address_steps(text))
    tokens = _parser.parse(text, env)
    if _link_length(tokens) > LINK_LENGTH_FOR_A_CHARACTER * len(text):
        raise _Unfit
    return tokens


def _table_cells(text: str) -> int:
    """At most: as if each line were as wide as the widest above it since the last empty one."""
    cells = width = 0
    for line in re.split(r"\r\n?|\n", text):
        width = max(width, line.count("|")) if line.strip(" \t") else 0
        cells += width
    return cells


def _address_steps(text: str) -> int:
    """The search for an address starts afresh at each mark in a word, and runs on to the word's end."""
    steps = 5 * len(re.findall(r"[.@]\w\w|://|\]\(", text))
    for word in text.split():
        if len(word) > 20 and word.isascii():
            steps += (len(word) - _letters(word)) * len(word) // 300
    return steps


def _link_length(tokens: list[Token]) -> int:
    inline = (token for block in tokens for token in block.children or [])
    return sum(len(str(value)) for token in inline for value in token.attrs.values())
