"""What a person does on a page, in the words that she sees."""

from playwright.sync_api import expect


def files(texts):
    return [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()]


def press(page, key):
    """A shortcut that leads to another page."""
    with page.expect_navigation():
        page.keyboard.press(key)


def control(page, name):
    return page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first


def click(page, name):
    with page.expect_navigation():
        control(page, name).click()


def more(page, name):
    page.get_by_text("Mer", exact=True).click()
    click(page, name)


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text)


def approve(page, button):
    expect(page.locator("#approve")).to_contain_text(button)
    press(page, "g")


def assess(page, reasons, key="1"):
    expect(page.locator(".proposal .working")).to_have_count(0)
    page.get_by_label("Begrunnelse").fill(reasons)
    page.keyboard.press("Escape")
    press(page, key)
