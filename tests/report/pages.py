"""A report as a browser's parser sees it."""

from collections import defaultdict
from html.parser import HTMLParser


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.attributes, self.texts, self.words = [], [], defaultdict(list), []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        if data.strip():
            self.texts[self.tags[-1]].append(data)
            self.words += [data] * (self.tags[-1] not in ("style", "title"))

    @property
    def command(self):
        (command,) = self.texts["code"]
        return command
