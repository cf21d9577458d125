def excerpt(text: str, length: int = 60) -> str:
    """The start of someone's text, escaped so that a refusal can quote it even in a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:length])
