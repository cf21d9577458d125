"""What the routes of the roster answer."""

from typing import Annotated

from app.features.roster.importing import Change
from app.transport.refusals import Refusal
from app.transport.wire import Instant, Wire, adds_to, doc

Letter = Annotated[str, doc("A letter, as in a spreadsheet")]
RowNumber = Annotated[int, doc("In the file, from 1")]


class RatingOverride(Wire):
    by: str
    at: Instant
    reason: str


class BriefMember(Wire):
    username: str
    name: str
    rating: Annotated[int | None, doc("The one that pairs them")]
    rating_source: str


class RosterMember(BriefMember):
    number: Annotated[str | None, doc("The club's own")]
    member: Annotated[bool, doc("False for a guest")]
    paid: Annotated[bool, doc("They have a tick, good for one event with a fee")]
    paid_for: Annotated[str | None, doc("The event that used the tick")]
    fide_id: str | None
    federation: str | None
    title: str | None
    sex: Annotated[str | None, doc("`m` or `w`")]
    birth_date: Annotated[str | None, doc("As in 1990-01-31, or only a year")]
    ratings: Annotated[dict[str, int], doc("By source")]
    override: RatingOverride | None = None


class ListedMember(RosterMember, kw_only=True):
    has_card: bool
    has_signed_in: bool


class ImportedRow(RosterMember, kw_only=True):
    row: RowNumber
    change: Change


class ImportColumn(Wire):
    column: Letter
    heading: str
    example: str
    read_as: Annotated[str, doc("A kind of column, or `undecided`")]


class ImportProblem(Wire):
    row: RowNumber
    column: Letter
    heading: str
    value: str
    cause: Annotated[str, doc("What is wrong with `value`, in English")]
    message: Annotated[str, doc("All of the above as one sentence")]
    code: str
    case: Annotated[str, doc("Tells the causes apart, for translation")]
    values: Annotated[dict[str, str], doc("What fills the cause's gaps")]


class ImportReport(Wire):
    rows: list[ImportedRow]
    problems: Annotated[list[ImportProblem], doc("The first 100. Any of them stops the import")]
    notes: Annotated[list[str], doc("What was left out, in English")]
    coded_notes: Annotated[list[Refusal], doc("The same, for translation")]
    columns: list[ImportColumn]


@adds_to(Refusal)
class ImportProblems(Wire):
    problems: Annotated[list[ImportProblem], doc("With the code `badRoster`")]


class PrintedCard(Wire):
    name: str
    username: str
    code: Annotated[str, doc("It does as a password, on any number of devices")]
    url: str
    qr: Annotated[str, doc("`url` as SVG text")]
    expires_at: Instant


class PrintedCards(Wire):
    site: str
    cards: list[PrintedCard]
    remaining: Annotated[int, doc("People who still need one: ask again while there are some")]
