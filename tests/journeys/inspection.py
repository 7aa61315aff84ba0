"""What every page must pass: WCAG 2.1 AA by axe-core, and no sideways scroll on a tablet."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

DESKTOP = {"width": 1366, "height": 768}
TABLET = {"width": 768, "height": 1024}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}


@contextmanager
def sized(page, size):
    before = page.viewport_size
    page.set_viewport_size(size)
    yield
    page.set_viewport_size(before)


def faults(page):
    found = [
        f"{rule['id']}: {node['html'][:160]}"
        for rule in Axe().run(page, options=WCAG).response["violations"]
        for node in rule["nodes"]
    ]
    with sized(page, TABLET):
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append("scrolls sideways on a tablet")
    return found
