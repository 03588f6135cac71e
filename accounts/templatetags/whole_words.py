from django import template

register = template.Library()

# Widths in em, on the generous side, of bold letters in the faces that browsers fall back on.
WIDTHS = dict.fromkeys("ijl'’.", 0.36) | dict.fromkeys("Ifrt", 0.5) | dict.fromkeys("mwMW", 1.05)
SMALL_LETTER, CAPITAL = 0.7, 0.8


@register.filter
def widest_word(name: str) -> str:
    """For the class whole-words, which shrinks a name until this many em fit its card."""
    words = name.replace("-", "- ").split()
    widths = (sum(WIDTHS.get(c, CAPITAL if c.isupper() else SMALL_LETTER) for c in word) for word in words)
    return f"{max(widths, default=1):.1f}"
