import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from runner.paging import pages_of


def words(pages):
    return html.unescape(re.sub("<[^>]+>", " ", " ".join(pages))).split()


def test_short_paragraphs_share_a_page():
    assert pages_of("One.\n\nTwo.") == ('<p dir="auto">One.</p><p dir="auto">Two.</p>',)


def test_an_empty_text_has_no_pages():
    assert pages_of(" \n") == ()


def test_a_long_paragraph_is_cut_between_sentences_and_keeps_its_emphasis():
    pages = pages_of("*" + "The troll clears his throat again. " * 29 + "He stops.*")
    assert len(pages) == 3
    assert all(page.startswith('<p dir="auto"><em>The troll') for page in pages)
    assert all(re.search(r"\. ?</em></p>$", page) for page in pages)


def test_text_without_spaces_is_cut_too():
    pages = pages_of("鐘" * 1000)
    assert [page.count("鐘") for page in pages] == [240, 240, 240, 240, 40]


def test_typed_markup_stays_text():
    assert pages_of("<script>1 & 2</script>") == ('<p dir="auto">&lt;script&gt;1 &amp; 2&lt;/script&gt;</p>',)


@settings(max_examples=40)
@given(
    st.lists(st.lists(st.sampled_from(["a", "bell.", "WHO?", "Vice-Chancellor"]), max_size=300), max_size=5)
)
def test_no_word_is_lost_or_repeated(paragraphs):
    text = "\n\n".join(map(" ".join, paragraphs))
    assert words(pages_of(text)) == text.split()
