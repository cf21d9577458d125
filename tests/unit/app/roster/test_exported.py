"""Lists as pairing programs and federations export them."""

import pytest

from app.features.roster.layout import parse_told
from app.features.roster.reading import read_roster
from arena.errors import Refused
from arena.pairing_rating import pairing_rating


def read(text, *told):
    return read_roster(text.replace(" / ", "\n").encode(), told=parse_told(told))


def rated(text, *told):
    reading = read(text, *told)
    assert reading.problems == []
    best = pairing_rating({s: r for s, r in reading.rows[0].ratings.items() if r})
    return best.value, best.source


@pytest.mark.parametrize(
    ("text", "rating", "source"),
    [
        ("Name,Club,Rating / Ida Berg,Le Fou Noir,1745", 1745, "club"),
        ("Name,Club,Rating / Ida Berg,,1745", 1745, "club"),
        ("Name,Club / Ida Berg,64 Cases", None, "unrated"),
        ("Name,Club / Ida Berg,1745", 1745, "club"),
        ("Name,FIDE / Ida Berg,1745", 1745, "otherFederation"),
        ("Name,FIDE / Ida Berg,91000022", None, "unrated"),
        ("Name,FIDE standard,FIDE rapid / Ida Berg,1745,1700", 1700, "otherFederation"),
        ("Name;RtgI;RtgN / Ida Berg;2105;2060", 2105, "otherFederation"),
        ("Name;RtgI;RtgN / Ida Berg;0;2060", 1960, "federationSlow"),
        ("Name,Year / Ida Berg,2011", None, "unrated"),
        ("Name,Rating / Ida Berg,350", 350, "club"),
        *[(f"Nom;Elo / BERG Ida;1745{m}", 1745, "club") for m in (" F", "N", "*", "P12", "/8")],
    ],
)
def test_a_rating_is_found_by_its_heading_and_its_cells(text, rating, source):
    assert rated(text) == (rating, source)


@pytest.mark.parametrize("cell", ["174O", "175l", "1745 1800", "17"])
def test_a_slip_in_a_rating_is_not_taken_for_a_mark(cell):
    assert [problem.value for problem in read(f"Name,Elo / Ida Berg,{cell}").problems] == [cell]


def test_an_amount_is_a_payment_unless_it_is_zero():
    amounts = ["10", "$2.50", "1.0E+01", "7,50 €", "0", "0,00 $", ""]
    reading = read("Name;Paid / " + " / ".join(f"Ida Berg;{amount}" for amount in amounts))
    assert [row.paid for row in reading.rows] == [True] * 4 + [False] * 3
    assert read("Name;Paid / Ida Berg;-10").problems
    assert not read("Name,Fee,Paid / Ida Berg,10,no").rows[0].paid


def test_a_starting_rank_keeps_the_title_under_its_empty_heading():
    [row] = read(
        "Starting rank / No.;;Name;FideID;FED;RtgI;RtgN;Club/City"
        " / 1;IM;Berg, Ida;91000022;NOR;2405;2360;Oslo"
    ).rows
    assert row.details == {"fide_id": "91000022", "federation": "NOR", "title": "IM"}


@pytest.mark.parametrize(
    ("cells", "dates", "notes"),
    [
        (["1988-03-04 00:00:00", "1988/00/00", "1988"], ["1988-03-04", "1988", "1988"], 0),
        (["04/03/1988", "25/03/1988"], ["1988-03-04", "1988-03-25"], 0),
        (["03/04/1988", "03/25/1988"], ["1988-03-04", "1988-03-25"], 0),
        (["04.03.1988", "04/03/1988"], ["1988-03-04", "1988"], 1),
        (["4-Mar-1988", "March 4th 1988", "4 mars 1988", "32206"], ["1988-03-04"] * 4, 0),
        (["1988-02-30", "spring"], [None, None], 2),
    ],
)
def test_a_birth_date_is_never_guessed(cells, dates, notes):
    reading = read("Name,Born / " + " / ".join(f"Ida Berg,{cell}" for cell in cells))
    assert [row.details.get("birth_date") for row in reading.rows] == dates
    assert len(reading.notes) == notes


@pytest.mark.parametrize("heading", ["DWZ", "Cote FQE", "Federation"])
def test_ratings_of_an_unknown_kind_are_asked_about(heading):
    text = f"Name,{heading} / Ida Berg,1745"
    assert [(problem.row, problem.heading) for problem in read(text).problems] == [(1, heading)]
    assert rated(text, f"{heading}=federationRapid") == (1745, "federationRapid")
    assert rated(text, "B=ignored") == (None, "unrated")


def test_the_admin_can_name_the_column_of_names_and_overrule_a_heading():
    assert "which column holds the names" in str(
        read("Spieler;Elo / Ida Berg;1745").problems[0].cause
    )
    assert rated("Spieler;Elo;Neu / Ida Berg;1745;1790", "A=name", "Neu=club") == (1790, "club")


@pytest.mark.parametrize("told", ["B", "B=override", "Z=club", "=club", "Dues=paid"])
def test_a_column_or_a_kind_that_does_not_exist_is_refused(told):
    with pytest.raises(Refused, match="column: "):
        read("Name,Elo / Ida Berg,1745", told)
