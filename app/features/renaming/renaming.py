"""One change of name, and what it makes of a name, an id and a sentence."""

import re
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Renaming:
    old: str
    new: str
    is_deletion: bool = False
    #: Of a deleted member. It goes from what others have written, too.
    real_name: str = ""

    def name(self, name: str) -> str:
        return self.new if name.lower() == self.old.lower() else name

    def id(self, id: str) -> str:
        return self.name(id).lower() if id.lower() == self.old.lower() else id

    def prose(self, text: str, *, is_about_them: bool) -> str:
        """A username may be any word, so it is replaced only where they are surely meant."""
        sought = [r"\s+".join(map(re.escape, self.real_name.split()))] if self.real_name else []
        sought += [re.escape(self.old)] if is_about_them else []
        pattern = rf"(?<![\w-])({'|'.join(sought)})(?![\w-])"
        return re.sub(pattern, self.new, text, flags=re.IGNORECASE) if sought else text

    def may_be_in(self, text: str) -> bool:
        """A quick look, before anything is decoded."""
        text = text.lower()
        return self.old.lower() in text or bool(self.real_name and self.real_name.lower() in text)
