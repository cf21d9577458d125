"""Log lines as text or JSON. In both, secrets are masked and users' text cannot forge a line."""

import json
import logging
import re
from datetime import UTC, datetime

_SECRETS = re.compile(
    r"""(?x)
      (?<=://) [^/\s]+ (?=@)            # credentials in a URL
    | (?<=flp_) [0-9a-f]{8,}            # a token
    | (?<=/sign-in/) [\w-]+
    | (?<=[Bb]earer\ ) [^\s'"]+
    | (?<=[Pp]assword=) [^\s&]+
    | (?<=flambeau_session=) \w+
    """
)
_USUAL_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime", "color_message"}


def configure_logging(log_format: str = "text") -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormat() if log_format == "json" else TextFormat())
    # Libraries log URLs at the INFO level, and our links hold secrets.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("app").setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)


class TextFormat(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{self.formatTime(record)} {record.levelname} {record.getMessage().strip()}"]
        if record.exc_info:
            lines += [f"  {line}" for line in self.formatException(record.exc_info).splitlines()]
        return "\n".join(_escaped(_masked(line)) for line in lines)


class JsonFormat(logging.Formatter):
    """A record's `extra` fields are fields of the line."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": _masked(record.getMessage()),
        }
        for name, value in vars(record).items():
            if name not in _USUAL_FIELDS:
                line[name] = value if isinstance(value, int | float) else _masked(str(value))
        if record.exc_info:
            line["exception"] = _masked(self.formatException(record.exc_info))
        return json.dumps(line)


def _masked(text: str) -> str:
    return _SECRETS.sub("***", text)


def _escaped(text: str) -> str:
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """The client that sent bad bytes has been told, and must not be able to fill the log."""
    return not str(record.msg).startswith(("Invalid UTF-8", "Invalid HTTP request"))
