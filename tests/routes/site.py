from goblin_site.views.manual import PAGES
from tests.routes import EVERYONE, Rule

RULES = [
    Rule("healthz", EVERYONE, kind="get"),
    *(Rule("help", EVERYONE, lambda cast, page=page: [page], label=page) for page in PAGES),
]
