"""The manual inside the site, from the same files as the docs."""

import re
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt

FOR_EVERYONE = {
    "participants": "Taking part",
    "your-work": "Your work and your data",
    "facilitators": "Your first session",
    "people": "People",
    "sessions": "Running a session",
    "console": "The console",
    "between-sessions": "Between sessions",
    "no-phones": "A room with no phones",
    "parties": "Several parties",
    "projector": "The projector",
    "discussion": "The discussion",
    "debrief": "The debrief and the record",
    "one-day": "A workshop in one day",
    "reshaping": "Making it your own",
    "results": "Showing what it achieved",
    "goblin-rules": "Battle rules",
    "goblin-wars": "Goblin Wars",
    "goblin-rush": "Goblin Rush",
    "card-tables": "Card tables",
    "twists": "Twists",
    "pacing": "Pacing",
}
FOR_ADMINS = {
    "admins": "Admins",
    "hosting": "Hosting",
    "backups": "Backups",
    "mail": "Mail",
    "campus-sign-in": "Campus sign-in",
    "upgrading": "Upgrading",
    "figures": "Figures",
    "architecture": "Architecture",
    "live-play": "Live play",
    "changing-the-code": "Changing the code",
    "compatibility": "What stays compatible",
    "glossary": "Glossary",
    "django-upgrades": "Upgrading Django",
}
PAGES = FOR_EVERYONE | FOR_ADMINS


def help_page(request: HttpRequest, page: str) -> HttpResponse:
    if page not in PAGES:
        raise Http404
    listed = PAGES if request.user.is_staff else FOR_EVERYONE
    context = {"page": page, "title": PAGES[page], "pages": listed, "text": page_html(page)}
    return render(request, "site/help.html", context)


@cache
def page_html(page: str) -> SafeString:
    source = (settings.BASE_DIR / "docs" / f"{page}.md").read_text(encoding="utf-8")
    source = re.sub(r"\]\(([\w-]+)\.md", lambda link: "](" + reverse("help", args=[link[1]]), source)
    source = re.sub(r"\]\(([\w/-]+\.webp)", lambda picture: "](" + static(f"docs/{picture[1]}"), source)
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(source)
    for token, following in zip(tokens, tokens[1:], strict=False):
        if token.type == "heading_open":
            token.attrSet("id", slugify(following.content))
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace("<table>", '<div class="scroller" tabindex="0"><table>')
    return mark_safe(html.replace("</table>", "</table></div>"))
