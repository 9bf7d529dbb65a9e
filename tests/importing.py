"""Drives the import screen as its form does."""

from collections import defaultdict
from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse


class Importing:
    def __init__(self, visitor, route, *args, source):
        """`source` is pasted if it is text, and uploaded if it is bytes."""
        self.visitor, self.address, self.source, self.form = visitor, reverse(route, args=args), source, {}
        self.show()

    def _post(self, values, **headers):
        is_text = isinstance(self.source, str)
        source = {"pasted": self.source} if is_text else {"file": SimpleUploadedFile("sample", self.source)}
        return self.visitor.post(self.address, self.form | values | source, headers=headers)

    def show(self, **choices):
        self.page = self._post(choices, hx_request="true")
        self.preview = preview = self.page.context["preview"]
        self.form |= choices | {"source": preview.source, "layout": preview.layout, "seen": preview.seen}
        self.form |= {"key": self.page.context["key"], "role": list(preview.grid.roles) if preview.grid else []}
        return preview

    def save(self, **choices):
        return self._post(choices | {"save": 1}, accept="application/json").json()


class Form(HTMLParser):
    """What a browser would send from a page, as `values`, and every box that could be ticked, as `boxes`."""

    def __init__(self, html):
        super().__init__()
        self.values, self.boxes, self._select = defaultdict(list), defaultdict(list), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if given.get("type") == "checkbox":
            self.boxes[given["name"]].append(given.get("value"))
        if tag == "input" and "name" in given and (given.get("type") != "checkbox" or "checked" in given):
            self.values[given["name"]].append(given.get("value") or "")
        if tag == "select":
            self._select, self._is_first = self.values[given["name"]], True
            self._select.append("")
        if tag == "option" and self._select and (self._is_first or "selected" in given):
            self._select[-1], self._is_first = given.get("value", ""), False

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = None


class Filling(Importing):
    """Sends only what the last preview holds, so that whatever it forgot is lost as it would be in a browser."""

    def show(self, **choices):
        self.page = self._post(choices, hx_request="true")
        if "HX-Redirect" not in self.page:
            self.form = dict(Form(self.page.text).values)
        return self

    def press_save(self, **choices):
        return "HX-Redirect" in self.show(save=1, **choices).page
