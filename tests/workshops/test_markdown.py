import html
import re
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workshops.markdown import render_markdown


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](data:image/png;base64,AAAA)",
        "![a](https://example.org/pixel.png)",
    ],
)
def test_nothing_runs_or_loads(text):
    assert not re.search(r'<(script|img)|href="(javascript|data)', render_markdown(text))


def test_a_picture_becomes_a_link_to_it():
    assert re.search(
        r'<a href="https://example.org/a.png"[^>]*>Map</a>',
        render_markdown("![Map](https://example.org/a.png)"),
    )


def test_headings_sit_below_the_pages_own():
    assert re.findall(r"<(h\d)", render_markdown("# One\n### Two")) == ["h3", "h4"]


def test_any_script_and_emoji_are_kept():
    assert "<em>سلام 🧌</em>" in render_markdown("*سلام 🧌*")


@pytest.mark.parametrize(
    "text",
    [
        "|a" * 100 + "|\n" + "|-" * 100 + "|\n" + "x\n" * 100,
        "[a]: https://example.org/" + "x" * 1000 + "\n\n" + "[a] " * 250,
    ],
    ids=["table", "links"],
)
def test_text_that_would_swell_is_shown_as_typed(text):
    shown = render_markdown(text + "<b>")
    assert len(shown) < 3 * len(text) and text[:20] in shown and "&lt;b&gt;" in shown


def test_a_sparse_table_and_a_named_link_are_drawn():
    shown = render_markdown("|a|b|c|\n|-|-|-|\n|[x]\n||||\n\n[x]: https://example.org/")
    assert shown.count("<td>") == 6 and 'href="https://example.org/"' in shown


def seen(text):
    return html.unescape(re.sub("<[^>]*>", "", render_markdown(text)))


@pytest.mark.parametrize("levels", [10, 40])
def test_a_deep_list_hides_nothing(levels):
    text = "".join(f"{'  ' * level}- level{level}\n" for level in range(levels)) + "\nThe end."
    assert f"level{levels - 1}" in seen(text) and "The end." in seen(text)
    assert render_markdown(text).count("<ul") == (10 if levels == 10 else 0)


@pytest.mark.parametrize(
    "text",
    [
        "Small steps help.[1]\n\n[1]: Ibid.",
        "I hold a B.Sc in physics, and a B.Sc/M.Sc course is next.",
        "It worked.So I wrote notes.md and main.py in ASP.NET.",
        "They was [sic](2020) there.",
        "First paragraph.\n\n\tSecond, indented.\n\n    Third, indented.",
        "~~~ Part two ~~~\nMore words.",
    ],
)
def test_prose_stays_prose(text):
    assert seen(text).split() == text.split()
    assert set(re.findall(r"<(\w+)", render_markdown(text))) <= {"p", "br"}


@pytest.mark.parametrize(
    "address", ["example.org", "www.example.de", "example.ac.uk", "example.de/spiel", "ada@example.de"]
)
def test_an_address_is_still_a_link(address):
    assert f">{address}</a>." in render_markdown(f"See {address}.")


def test_a_footnote_that_is_an_address_is_both_seen_and_linked():
    text = "See [this][1].\n\n[1]: https://example.org/a\n[2]: https://example.org/b"
    assert "[1]: https://example.org/a" in seen(text) and "[2]: https://example.org/b" in seen(text)
    assert re.search('href="https://example.org/a"[^>]*>this<', render_markdown(text))


@pytest.mark.parametrize(
    "text",
    [
        "|a|b|\n|-|-|\n|c|d|Ibid|",
        "```Ibid\ncode\n```",
        '[a](https://example.org "Ibid")',
        "[](https://example.org/Ibid)",
    ],
)
def test_words_that_markdown_would_drop_are_shown(text):
    assert "Ibid" in seen(text)


def test_typed_numbers_are_kept():
    assert re.findall(r'value="(\d+)"', render_markdown("1. a\n2. b\n3. c\n5. d\n6. e")) == ["5"]
    assert "value" not in render_markdown("1. a\n1. b\n1. c")


MARKS = [
    *'[]()!*_`~|<>#:\\"\n\t ',
    "\n\n",
    "- ",
    "1. ",
    "```",
    "|-|-|\n",
    "]: ",
    "](",
    "https://a.org/",
    None,
]


@given(st.lists(st.sampled_from([*MARKS, None, None, None]), max_size=40))
def test_no_word_vanishes(pieces):
    words = {place: f"word{place}x" for place, piece in enumerate(pieces) if piece is None}
    shown = unquote(render_markdown("".join(words.get(place, piece) for place, piece in enumerate(pieces))))
    assert [word for word in words.values() if word not in shown] == []


@pytest.mark.parametrize("piece", ["![", "[a](", "*a ", "- a\n", "a@a.co "])
def test_text_that_would_take_long_is_shown_as_typed(piece):
    assert render_markdown("**Bold**\n\n" + piece * (50_000 // len(piece))).count("**Bold**") == 1


def test_a_long_post_with_much_formatting_is_drawn():
    part = (
        "## A heading\n\nSome **bold** words about the game, and a [link](https://example.org/a/page) to the "
        "rules that we used in class.\n\n- One point that was worth making\n- And *another* one after it\n\n"
    )
    assert render_markdown(part * 250).count("<strong>") == 250


@pytest.mark.parametrize("typed", ["2*3*4 is 24", "Groups of 4*5, or 2*10", ">50% agreed", ">=3 is a pass"])
def test_arithmetic_keeps_its_signs(typed):
    assert html.unescape(render_markdown(typed)) == f'<p dir="auto">{typed}</p>\n'


def test_numbers_can_still_be_stressed_and_quoted():
    shown = render_markdown("> 50 is *3* or **12**, and `2*3`")
    assert all(part in shown for part in ("<blockquote", "<em>3</em>", "<strong>12<", "<code>2*3<"))
