"""What is posted: one body that both Discord (`content`) and Slack (`text`) take."""

import re
from html import escape
from typing import Literal

Language = Literal["en", "fr"]
Topic = Literal["soon", "winner", "test"]

_SENTENCES: dict[Topic, dict[Language, str]] = {
    "soon": {
        "en": "{event} starts in {minutes} min.",
        "fr": "{event} commence dans {minutes} min.",
    },
    "winner": {"en": "{winner} wins {event}.", "fr": "{winner} remporte {event}."},
    "test": {"en": "{event} will post here.", "fr": "{event} publiera ici."},
}
#: Both chats need the two sides of these joined to make a mention or a link of them.
_JOINTS = re.compile(r"(?<=[@<#])|(?<=:)(?=/)|(?<=\w\.)(?=\w)")
_MARKDOWN = re.compile(r"[\\*_~`|>\[\]()#-]")


def body(topic: Topic, language: Language, link: str, **names: object) -> dict[str, object]:
    """The names stay plain text: they can ping nobody, and link nowhere."""
    inert = {key: _JOINTS.sub("\u200b", str(name)) for key, name in names.items()}
    sentence = _SENTENCES[topic][language]
    discord = sentence.format_map({k: _MARKDOWN.sub(r"\\\g<0>", v) for k, v in inert.items()})
    slack = escape(sentence.format_map(inert), quote=False)
    return {
        "content": f"{discord} {link}",
        "allowed_mentions": {"parse": []},
        "text": f"{slack} <{link}>",
    }
