class Refused(Exception):
    """A request that cannot be granted. Nothing has changed, and the message says why.

    `code` is a stable word for programs. Where one code has several sentences, a dot and a second
    word tell them apart, as in `alreadyStarted.clock`. `values` fill the `{names}` in the sentence,
    here and in its translations. Only what an operator reads in a terminal has no code.
    """

    def __init__(self, sentence: str, /, *, code: str = "", **values: object) -> None:
        self.values = {name: str(value) for name, value in values.items()}
        super().__init__(sentence.format_map(self.values) if values else sentence)
        self.code, _, self.case = code.partition(".")


def bad(field: str, cause: str, /, *, code: str = "badField", **values: object) -> Refused:
    """A refusal that names a field of the request. Its `code` is usually `badField.` and a word."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in field[:60])
    cause = cause if values else cause.replace("{", "{{").replace("}", "}}")
    return Refused("{field}: " + cause, code=code, field=shown, **values)
