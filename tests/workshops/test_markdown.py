import re

import pytest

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
