"""Drive a questionnaire's pages as a browser without scripts does."""

import lxml.html


def parse(page):
    return lxml.html.fromstring(page.content)


def address(page):
    return page.wsgi_request.get_full_path()


def find_link(page, words):
    (link,) = parse(page).xpath("//main//a[contains(normalize-space(), $words)]/@href", words=words)
    return link


def list_answers(page):
    """The words on the buttons that answer the page's question, Skip last."""
    return [" ".join(button.text_content().split()) for button in parse(page).xpath("//button[@name='answer']")]


def press(visitor, page, words, **fields):
    """Send the form of the first button whose text begins with these words, and follow where it leads."""
    button = parse(page).xpath("//main//button[starts-with(normalize-space(), $words)]", words=words)[0]
    (form,) = button.xpath("ancestor::form")
    sent = {field.name: field.get("value", "") for field in form.xpath(".//input[@type='hidden']")}
    if button.get("name"):
        sent[button.get("name")] = button.get("value", "")
    return visitor.post(form.action, sent | fields, follow=True)


def press_all(visitor, page, *buttons):
    for words in buttons:
        page = press(visitor, page, words)
    return page
