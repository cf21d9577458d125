class Refused(Exception):
    """A request that cannot be granted. Nothing has changed, and the message says why.

    `code` is a stable word for programs and translations, where one is needed.
    """

    def __init__(self, message: str, *, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code
