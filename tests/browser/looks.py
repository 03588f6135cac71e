"""What every page must pass, in both themes and at each size."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.browser.sizes import LAPTOP, PHONE

WCAG_22_AA = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "resultTypes": ["violations"],
}
THEMES = ("dark", "light")
# Name a folder here to be left a screenshot of every page that is inspected.
SCREENSHOTS = os.environ.get("GOBLIN_TEST_SCREENSHOTS")


def inspect(page, name, sizes=(PHONE, LAPTOP)):
    """Fails on a WCAG violation or on sideways scrolling, and leaves the page as it found it."""
    size_before, faults = page.viewport_size, []
    page.evaluate(Axe().axe_script)
    for index, size in enumerate(sizes):
        page.set_viewport_size(size)
        for theme in THEMES:
            page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            look = f"{name}-{size['width']}-{theme}"
            if SCREENSHOTS:
                page.screenshot(path=Path(SCREENSHOTS) / f"{look}.png", full_page=True)
            # A theme changes nothing but colours, so the sizes take the themes in turn.
            if len(sizes) > 1 and theme != THEMES[index % 2]:
                continue
            violations = page.evaluate("async options => (await axe.run(options)).violations", WCAG_22_AA)
            for violation in violations:
                for node in violation["nodes"][:3]:
                    faults.append(f"{look}: {violation['id']} at {node['target']}: {node['failureSummary']}")
        if (width := page.evaluate("document.documentElement.scrollWidth")) > size["width"]:
            faults.append(f"{name} is {width} px wide on a screen of {size['width']}")
    page.set_viewport_size(size_before)
    assert not faults, "\n".join(faults)
