import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from crystals.links import clean_link


@pytest.mark.parametrize(
    "pasted",
    [
        "https://example.org/a",
        "example.org/a",
        " \texample.org/a\u00a0\r\n",
        "\ufeffhttps://example.org/a\u200b",
        "HTTPS://example.org/a",
        "https:// example.org/a",
        "https://example .org/ a",
        "https//example.org/a",
        "https:/example.org/a",
        "https://https://example.org/a",
        "//example.org/a",
        "<https://example.org/a>",
        "“example.org/a”",
        "[A page](https://example.org/a)",
        "A good page: https://example.org/a",
        "Quill, Pat. “Games in Class.” Journal of Play, 2020, https://example.org/a.",
        "Quill, P. (2020). Games. https://example.org/a. Accessed 3 May 2026.",
        "A good page (https://example.org/a).",
        "https://example.org/a. Recommended",
        "https://example.org/a, and see notes.pdf",
        "example.org/a.",
    ],
)
def test_a_link_is_taken_as_it_was_pasted(pasted):
    assert clean_link(pasted) == "https://example.org/a"


@pytest.mark.parametrize(
    ("pasted", "link"),
    [
        ("http://example.org", "http://example.org"),
        ("example.org:8080/a?b=C#d", "https://example.org:8080/a?b=C#d"),
        ("httpbin.example.org", "https://httpbin.example.org"),
        ("example.org/My paper.pdf", "https://example.org/My%20paper.pdf"),
        ("example.org/wiki/Go_(game)", "https://example.org/wiki/Go_(game)"),
        ("(example.org/wiki/Go_(game))", "https://example.org/wiki/Go_(game)"),
        ("example.org/wiki/Sample_Inc.", "https://example.org/wiki/Sample_Inc."),
        ("doi:10.5555/games.2020.001", "https://doi.org/10.5555/games.2020.001"),
        ("10.5555/games.2020.001", "https://doi.org/10.5555/games.2020.001"),
        ("Quill, P. Games. DOI: 10.5555/a(20)<1>#2.", "https://doi.org/10.5555/a(20)%3C1%3E%232"),
        ("www.example.md", "https://www.example.md"),
        ("example.org/@teacher", "https://example.org/@teacher"),
        ("example.org/web/http://example.com/", "https://example.org/web/http://example.com/"),
        ("bücher.example/足場", "https://bücher.example/足場"),
    ],
)
def test_what_matters_in_a_link_is_kept(pasted, link):
    assert clean_link(pasted) == link


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("javascript:alert(1)", "Only web links"),
        (" JavaScript://example.org/%0aalert(1)", "Only web links"),
        ("ftp://example.org", "Only web links"),
        ("C:\\Users\\me\\paper.pdf", "Only web links"),
        ("someone@example.org", "email address"),
        ("scaffolding", "does not look like"),
        ("https://[", "does not look like"),
        ("example.org/a is a good read", "words or spaces"),
        ("https://example.org/games/ Recommended", "words or spaces"),
        ("example.org/games. Recommended", "words or spaces"),
        ("example.org. Recommended", "words or spaces"),
        ("example.org/a.pdf or b.pdf", "words or spaces"),
        ("x.org/a see notes.pdf", "words or spaces"),
        ("x.org/games notes.pdf", "words or spaces"),
        ("https://x.org/wiki/Games see notes.pdf", "words or spaces"),
        ("x.org/Games - my notes.docx", "words or spaces"),
        ("reflection.docx", "file name"),
        ("My reflection v2.PDF", "file name"),
        ("https://reflection.docx", "file name"),
        ("slides.zip", "file name"),
        ("lecture.ppsx", "file name"),
        ("recording.webm", "file name"),
        ("game.exe", "file name"),
        ("https://example.org https://example.com", "more than one"),
        ("example.org/" + "a" * 2000, "longer than 2,000"),
    ],
)
def test_what_is_no_web_link_is_refused_with_the_cause(pasted, cause):
    with pytest.raises(ValidationError, match=cause):
        clean_link(pasted)


@given(st.lists(st.sampled_from(["http", "s", ":", "/", " ", "a.org", "[", "@", "\\", "\n", "℀", "?", "("])))
def test_any_paste_gives_a_web_link_or_a_refusal(parts):
    try:
        link = clean_link("".join(parts))
    except ValidationError:
        return
    assert link.startswith(("http://", "https://")) and clean_link(link) == link
