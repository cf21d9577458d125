import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from app.features.roster.columns import Field, column_of
from app.features.roster.reading import read_roster
from app.features.roster.spelling import usernames_for
from arena.errors import Refused
from arena.pairing_rating import Source, pairing_rating

ROSTER = "Nom,Cote club,Payé\nHélène Dupré,1712,Oui\nÉmile Maçon,,Non\n"
PEOPLE = [("Hélène Dupré", 1712, True), ("Émile Maçon", None, False)]


def people(data, encoding=None):
    reading = read_roster(data.encode() if isinstance(data, str) else data, encoding)
    assert reading.problems == []
    return [(row.name, row.ratings.get(Source.CLUB), row.paid) for row in reading.rows]


def faults(data):
    reading = read_roster(data.encode() if isinstance(data, str) else data)
    return [(problem.row, problem.column) for problem in reading.problems]


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman", "cp850"]
)
@pytest.mark.parametrize(("separator", "ending"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_separator_and_encoding_gives_the_same_people(encoding, separator, ending):
    assert people(ROSTER.replace(",", separator).replace("\n", ending).encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    "text",
    [
        "Open, 2031; liste\n\n" + ROSTER + ",,\nTotal,2,\n",
        "#,Nom,Cote club,Payé\n#1,Hélène Dupré,1712,Oui\n#2,Émile Maçon,,Non\n#3,,,\n# fin",
        "sep=|\n" + ROSTER.replace(",", "|"),
        ROSTER.replace("Émile", "\nNom,Cote club,Payé\nE\u0301mile"),
        ' PAID ,name, Club Rating\nx , "Hélène  Dupré" ,"1,712"\n,Émile\xa0Maçon,n/a',
        "Nom;Prénom;Elo;Payé (O/N)\nDupré;Hélène;1 712,00;VRAI\nMaçon;Émile;0;FAUX",
        "first_name,last_name,clubRating,paid\nHélène,Dupré,1.712E+03,✓\nÉmile,Maçon,-,0",
    ],
)
def test_titles_totals_and_ways_of_typing_change_nothing(text):
    assert people(text) == PEOPLE


def test_a_workbook_is_read_from_the_sheet_that_has_the_roster():
    rows = [["Liste"], [], [None, "Name", "Club", "Paid"], [None, "Hélène Dupré", 1712.0, True]]
    data = workbook(notes=[["Bring boards"]], club=[*rows, [None, "Émile Maçon", None, False]])
    assert people(data) == PEOPLE


def test_a_formula_that_was_never_worked_out_is_not_an_empty_cell():
    assert faults(workbook(club=[["Name", "Club"], [], ["Ann", "=1700+12"]])) == [(3, "B")]


def test_a_list_of_names_alone_keeps_its_commas():
    assert people("Name\nDupré, Hélène\n") == [("Dupré, Hélène", None, None)]


def test_another_alphabet_is_read_only_once_its_encoding_is_named():
    data = "Name,Club\nИван Петров,1900".encode("cp1251")
    assert "garbled" in str(read_roster(data).problems[0].cause)
    assert people(data, "cp1251") == [("Иван Петров", 1900, None)]


def test_every_doubtful_cell_is_reported_with_its_row_and_column():
    rows = ["Ann,17OO,yes", "", "Bob,17,?", ",1500,no", "Roy, Cy,1500,no", "HÃ©lÃ¨ne,1500.5,"]
    assert faults("\n".join(["Title", "name,club,paid", *rows])) == [
        *[(3, "B"), (5, "B"), (5, "C"), (6, "A"), (7, "D"), (8, "A"), (8, "B")]
    ]


def test_a_footer_does_not_become_a_member_nor_a_name_a_total():
    assert faults("name,club\nAnn,1500\nPrinted 3 May 2031") == [(3, "A")]
    assert people("name\nAverage Joe\nTotal: 1") == [("Average Joe", None, None)]


def test_headings_that_are_vague_or_repeated_are_reported_and_unknown_ones_noted():
    text = "Name,Cote FQE,Club,Elo,Phone\nAnn,1500,1500,1500,555"
    assert faults(text) == [(1, "B"), (1, "D")]
    assert list(map(str, read_roster(text.encode()).notes)) == ["Column E (Phone) was left out."]


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        ("Cote semi-rapide du Club", Source.CLUB),
        ("federationRapid", Source.FEDERATION_RAPID),
        ("FIDE rapid", Source.OTHER_FEDERATION),
        ("Cote lente (FQE)", Source.FEDERATION_SLOW),
        ("COTE ASSIGNÉE", Source.ASSIGNED),
        ("Nom d’utilisateur", Field.USERNAME),
        ("N° de membre", Field.NUMBER),
        ("Blitz rating", None),
        ("Federation", Field.FEDERATION),
        ("N° licence", Field.NUMBER),
        ("Cotisation", Field.PAID),
        ("Adhérent(e)", Field.MEMBER),
        ("Né(e) le", Field.BIRTH_DATE),
    ],
)
def test_a_heading_is_known_by_its_words(heading, column):
    assert column_of(heading) is column


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no row of headings"),
        (b"name,club\n", "nobody"),
        (b'name,club\n"Ann,1500\nBob,1600\n', "Row 2 has a quotation mark"),
        (b"\xd0\xcf\x11\xe0 old", "old xls"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"name\n" + b"Ann\n" * 5001, "at most 5000"),
        (b" " * (3 << 20), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_roster_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_roster(data)


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused():
    saved = io.BytesIO(workbook(club=[["Name"], ["Ann"]]))
    with zipfile.ZipFile(saved, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * (20 << 20))
    with pytest.raises(Refused, match="too large once unpacked"):
        read_roster(saved.getvalue())


@pytest.mark.parametrize(
    "rows",
    [
        b"<row>" + b"<c/>" * 1_000_000 + b"</row>",
        (b"<row>" + b"<c/>" * 1_000 + b"</row>") * 1_000,
        b"<row/>" * 1_000_000,
        b"<row>" + b"<x/>" * 1_000_000 + b"</row>",
    ],
    ids=["one row", "many rows", "empty rows", "no cells"],
)
def test_a_small_workbook_of_a_million_cells_is_refused_before_it_is_loaded(rows, monkeypatch):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(club=[["Name"], ["Ann"]]))) as plain,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as swollen,
    ):
        for name in plain.namelist():
            swollen.writestr(
                name, plain.read(name).replace(b"</sheetData>", rows + b"</sheetData>")
            )
    monkeypatch.setattr("openpyxl.load_workbook", lambda *_, **__: pytest.fail("It was loaded"))
    with pytest.raises(Refused, match="too large once unpacked"):
        read_roster(saved.getvalue())


@given(st.binary(max_size=60) | st.text('a1é,;"\n -#').map(str.encode))
def test_any_bytes_under_headings_are_read_or_refused(tail):
    try:
        reading = read_roster(b"name,username,club,paid\n" + tail)
    except Refused:
        return
    assert reading.rows or reading.problems


@pytest.mark.parametrize(
    ("name", "username"),
    [("DUPRÉ, Marie-Ève", "MarieEveDupre"), ("Иван Петров", "IvanPetrov"), ("X", "PlayerX")],
)
def test_a_username_is_made_of_the_name(name, username):
    assert next(usernames_for(name)) == username


def test_the_pairing_rating_is_the_first_known_and_a_slow_one_loses_100():
    known = {Source.ASSIGNED: 1200, Source.FEDERATION_SLOW: 1700}
    assert (pairing_rating(known).value, pairing_rating(known).source) == (1600, "federationSlow")
    assert pairing_rating(known | {Source.OTHER_FEDERATION: 1000}).value == 1000
    assert pairing_rating({Source.FEDERATION_SLOW: 450}).value == 350
