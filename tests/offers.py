"""The requests that a page offers: its links, and each button with the fields that a browser would send."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

WORDS = "Some words."
BY_TYPE = {"email": "someone@example.edu", "url": "https://example.edu/", "number": "1"}


@dataclass(frozen=True)
class Offer:
    method: str
    address: str
    fields: tuple[tuple[str, str], ...] = ()
    # The name and value of the button that is pressed.
    button: tuple[str, str] = ("", "")
    by_htmx: bool = False
    in_main: bool = field(default=True, compare=False)


@dataclass
class Form:
    attributes: dict
    fields: list = field(default_factory=list)
    buttons: list = field(default_factory=list)


class Page(HTMLParser):
    def __init__(self, address, html):
        super().__init__()
        self.address, self.links, self.forms = address, [], {}
        self.form = self.open_field = None
        self.in_main = False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes} | {"in_main": self.in_main}
        if tag == "main":
            self.in_main = True
        elif tag == "form":
            self.form = self.named_form(given.get("id") or len(self.forms))
            self.form.attributes = given
        elif tag == "a" and "href" in given:
            self.links.append(Offer("get", self.resolve(given["href"]), in_main=self.in_main))
        elif tag == "option" and self.open_field:
            if "selected" in given or not self.open_field[1]:
                self.open_field[1] = given.get("value", "")
        elif tag in ("button", "input", "select", "textarea") and "disabled" not in given:
            form = self.named_form(given["form"]) if "form" in given else self.form
            kind = given.get("type", "submit" if tag == "button" else tag)
            if tag == "button" and given.keys() & {"hx-get", "hx-post"}:
                (form or self.named_form("no form")).buttons.append(given)
            elif form and kind == "submit":
                form.buttons.append(given)
            elif form and "name" in given:
                self.add_field(form, kind, given)

    def add_field(self, form, kind, given):
        name, value = given["name"], given.get("value", "")
        if kind in ("checkbox", "radio"):
            # A later radio of the same name that is checked comes last, and so is the one that counts.
            first_radio = kind == "radio" and all(name != other for other, _ in form.fields)
            if "checked" in given or "required" in given or first_radio:
                form.fields.append([name, value or "on"])
        elif kind in ("select", "textarea"):
            self.open_field = [name, WORDS if kind == "textarea" and "required" in given else ""]
            form.fields.append(self.open_field)
        elif kind not in ("file", "button") and name != "csrfmiddlewaretoken":
            form.fields.append([name, value or (BY_TYPE.get(kind, WORDS) if "required" in given else "")])

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.open_field and data.strip():
            self.open_field[1] = data.strip()

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag in ("select", "textarea"):
            self.open_field = None

    def named_form(self, key):
        return self.forms.setdefault(key, Form({}))

    def resolve(self, address):
        return urldefrag(urljoin(self.address, address)).url

    @property
    def buttons(self):
        return [self.press(form, button) for form in self.forms.values() for button in form.buttons]

    def press(self, form, button):
        given = form.attributes
        method = button.get("formmethod", given.get("method", "get")).lower()
        address, by_htmx = button.get("formaction", given.get("action", "")), False
        for attributes in (given, button):
            for verb in ("get", "post"):
                if f"hx-{verb}" in attributes:
                    method, address, by_htmx = verb, attributes[f"hx-{verb}"], True
        pressed = (button.get("name", ""), button.get("value", ""))
        fields = tuple(map(tuple, form.fields))
        return Offer(method, self.resolve(address), fields, pressed, by_htmx, button["in_main"])
