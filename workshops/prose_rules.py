"""Where Markdown is told to read a text as its writer meant it, who may never have heard of Markdown."""

import re

from linkify_it import LinkifyIt  # type: ignore[import-untyped]
from linkify_it.main import Match  # type: ignore[import-untyped]
from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, blockquote, fence
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_DESTINATION = re.compile(r"https?://|mailto:|[/#]", re.I)
_NAMED_LINK = re.compile(r"^[ \t]*\[([^\[\]\\\n]{1,200})\](?=:[ \t]*<?(https?://[^\s<>]+))", re.M | re.I)
# Most pairs of letters are some country's domain, so "B.Sc" and "it worked.So" need more to be links.
_BARE_ADDRESS = re.compile(
    r"[Ww]{3}\.|[\w.-]+\.(com|org|net|edu|gov|info|(ac|co|edu|gov|org)\.[a-z]{2})\b|[a-z\d.-]{3,}\.[a-z]+/"
)
_MORE_THAN = re.compile(r">=?\d")
_TIMES = re.compile(r"(?<=\d)\*(?=\d)")
_LANGUAGE = re.compile(r"|python|r|js|javascript|java|c|cpp|html|css|json|yaml|xml|sql|sh|bash|latex|text")


def read_as_prose(parser: MarkdownIt) -> None:
    # An indent starts a paragraph, and "[1]: Ibid." is a footnote.
    parser.disable(["code", "reference"])
    parser.block.ruler.at("fence", _backtick_fence, {"alt": ["paragraph", "blockquote", "list"]})
    parser.block.ruler.at("blockquote", _quotation, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.before("emphasis", "times_sign", _times_sign)
    parser.core.ruler.before("inline", "named_links", _named_links)
    parser.core.ruler.push("typed_numbers", _typed_numbers)
    parser.core.ruler.push("hidden_words", _hidden_words)
    parser.linkify = _PlainAddresses()
    # "[sic](2020)" is no link.
    parser.validateLink = lambda url: bool(_DESTINATION.match(url))  # type: ignore[method-assign]


class _PlainAddresses(LinkifyIt):
    def match(self, text: str) -> list[Match]:
        return [link for link in super().match(text) or [] if link.schema or _BARE_ADDRESS.match(link.raw)]


def _backtick_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A row of tildes is an ornament."""
    is_backtick = state.src.startswith("`", state.bMarks[start] + state.tShift[start])
    return is_backtick and fence(state, start, end, silent)


def _quotation(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In ">50% agreed" the sign means "more than"."""
    is_comparison = _MORE_THAN.match(state.src, state.bMarks[start] + state.tShift[start])
    return not is_comparison and blockquote(state, start, end, silent)


def _times_sign(state: StateInline, silent: bool) -> bool:
    """Read as emphasis, "2*3*4" would be shown as 234."""
    if not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _named_links(state: StateCore) -> None:
    """A line such as "[1]: https://…" names a link, and stays in sight as the footnote that it also is."""

    def remember(line: re.Match[str]) -> str:
        link = {"href": state.md.normalizeLink(line[2]), "title": ""}
        state.env.setdefault("references", {}).setdefault(normalizeReference(line[1]), link)
        return rf"\[{line[1]}\]"

    for token in state.tokens:
        if token.type == "inline":
            token.content = _NAMED_LINK.sub(remember, token.content)


def _typed_numbers(state: StateCore) -> None:
    """Answers 1, 2 and 5 keep their numbers. A list of nothing but ones is counted, as in Markdown."""
    due: dict[int, int] = {}
    for token in state.tokens:
        if token.type == "ordered_list_open":
            due[token.level + 1] = int(token.attrs.get("start", 1))
        elif token.type == "list_item_open" and token.info:
            if int(token.info) not in (1, due[token.level]):
                token.attrs["value"] = due[token.level] = int(token.info)
            due[token.level] += 1


def _hidden_words(state: StateCore) -> None:
    """Show what follows a fence's backticks, a link's title, and the address of a link with no text."""
    for block in state.tokens:
        if block.type == "fence" and not _LANGUAGE.fullmatch(block.info.strip()):
            block.content = f"{block.info.strip()}\n{block.content}"
        children: list[Token] = []
        opened = 0
        for token in block.children or []:
            if token.type == "link_open":
                opened = len(children)
            elif token.type == "link_close":
                link = children[opened].attrs
                if not any(inner.content.strip() for inner in children[opened:]):
                    children.append(Token("text", "", 0, content=str(link["href"])))
                if title := link.get("title"):
                    children.append(Token("text", "", 0, content=f" ({title})"))
            children.append(token)
        block.children = children
