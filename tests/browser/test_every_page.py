import pytest

from tests.browser.looks import inspect
from tests.routes import all_rules

pytestmark = pytest.mark.sweep


@pytest.mark.parametrize("rule", [rule for rule in all_rules() if rule.kind == "page"], ids=str)
def test_page_is_accessible_and_fits(rule, screen, cast):
    url = rule.url(cast)
    if "visitor" in rule.allowed:
        roles = ["visitor"]
    else:
        roles = [role for role in rule.roles if role in ("participant", "facilitator")] or rule.roles[:1]
    for role in roles:
        page = screen(cast.user(role))
        assert page.goto(url).ok
        inspect(page, f"{rule}-{role}")
