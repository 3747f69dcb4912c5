"""Reads what AppTest has drawn as a person would: words, with no markup."""

import json
from functools import cache

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from warcouncil.text import without_direction_marks

_MARKDOWN = MarkdownIt()


@cache
def _without_tags(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


@cache
def rendered(markdown):
    return without_direction_marks(_without_tags(_MARKDOWN.render(markdown))).replace("\u2060", "")


def label_of(node):
    return rendered(getattr(node.proto, "label", ""))


def options_of(node):
    if node.type == "button_group":
        return [option.content for option in node.proto.options]
    return list(node.proto.options) if node.type in ("radio", "selectbox", "select_slider") else []


def is_script(node, name):
    return node.type == "bidi_component" and node.proto.component_name == f"warcouncil_{name}"


def data_of(script):
    return json.loads(script.proto.json)


def html_in(block):
    return [node.proto.body for node in block if node.type == "html" and "<style>" not in node.proto.body]


def words_of(node):
    match node.type:
        case "html":
            return "".join(map(_without_tags, html_in(node)))
        case "error" | "warning" | "info" | "success" | "markdown" | "caption" | "toast":
            return rendered(node.proto.body)
        case "code":
            return node.proto.code_text
        case "popover":
            return rendered(node.proto.popover.label)
        case "plotly_chart":
            return node.proto.spec
        case "bidi_component":
            return node.proto.json if is_script(node, "grid") else ""
    return " ".join([label_of(node), *map(rendered, options_of(node))]).strip()
