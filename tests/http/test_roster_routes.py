import secrets
from xml.etree import ElementTree

import pytest


@pytest.fixture
def admin(club):
    return club.person(admin=True)


@pytest.fixture
def family():
    return "Roy" + secrets.token_hex(4)


def listed(admin, family):
    return [member for member in admin.get("/api/roster") if family in member["name"]]


def test_an_admin_goes_from_a_file_to_a_member_signed_in_on_two_devices(club, admin, family):
    file = f"Nom;Cote FQE lente;Payé\nLéa {family};1700;non\n".encode("cp1252")
    preview = admin.http.post("/api/roster/preview", files={"file": ("club.csv", file)}).json()
    assert [(r["row"], r["change"], r["rating"]) for r in preview["rows"]] == [(2, "created", 1600)]
    assert listed(admin, family) == []
    assert admin.http.post("/api/roster/import", content=file).json() == preview

    name = preview["rows"][0]["username"]
    [card] = admin.post("/api/roster/cards", usernames=[name])["cards"]
    assert card["name"] == f"Léa {family}"
    assert ElementTree.fromstring(card["qr"]).tag == "{http://www.w3.org/2000/svg}svg"
    phone, laptop = club.visitor(), club.visitor()
    assert phone.http.post(card["url"]).status_code == 200
    laptop.post("/api/account/login", username=name, password=card["code"])
    assert phone.get("/api/account")["username"] == laptop.get("/api/account")["username"] == name
    [member] = listed(admin, family)
    assert (member["hasCard"], member["hasSignedIn"], member["paid"]) == (True, True, False)


def test_an_overridden_rating_is_on_record_and_outlasts_an_import(admin, family):
    file = f"name,club\nBo {family},1500"
    name = admin.http.post("/api/roster/import", content=file).json()["rows"][0]["username"]
    path = f"/api/roster/member/{name}"
    assert "reason" in admin.http.post(path, json={"rating": 1800}).json()["error"]
    admin.post(path, rating=1800, reason="Back from abroad", paid=True)
    admin.http.post("/api/roster/import", content=file)
    [member] = listed(admin, family)
    assert (member["rating"], member["ratingSource"], member["paid"]) == (1800, "override", True)
    assert (member["override"]["by"], member["override"]["reason"]) == (
        admin.name,
        "Back from abroad",
    )
    assert admin.post(path, rating=0)["rating"] == 1500
    assert admin.http.delete(path).status_code == 200
    assert listed(admin, family) == []


def test_the_preview_shows_each_column_and_takes_the_admins_word(admin, family):
    fide_id = str(10**8 + secrets.randbelow(10**8))
    file = (
        "Name,Member number,FIDE ID,Title,Sex,Birth date,Federation,Rating,Dues\n"
        f"Ida {family},{fide_id[3:]}X,{fide_id},WCM,F,2015-03-04,nor,350,10"
    )
    columns = admin.http.post("/api/roster/preview", content=file).json()["columns"]
    assert columns[-1] == {"column": "I", "heading": "Dues", "example": "10", "readAs": "ignored"}
    admin.http.post("/api/roster/import", content=file, params={"column": "I=paid"})
    [member] = listed(admin, family)
    keys = "fideId", "title", "sex", "birthDate", "federation", "rating", "paid"
    assert [member[key] for key in keys] == [fide_id, "WCM", "w", "2015-03-04", "NOR", 350, True]


def test_importing_again_leaves_a_tick_as_the_admin_set_it(admin, family):
    def paid_after_import(**params):
        file = f"name,paid\nAl {family},no\nBo {family},yes"
        admin.http.post("/api/roster/import", content=file, params=params)
        return [member["paid"] for member in listed(admin, family)]

    assert paid_after_import() == [False, True]
    for member in listed(admin, family):
        admin.post(f"/api/roster/member/{member['username']}", paid=not member["paid"])
    assert paid_after_import() == [True, False]
    assert paid_after_import(newFees="true") == [True, True]


def test_a_bad_upload_is_refused_with_its_cause(admin):
    answer = admin.http.post("/api/roster/import", content="name,paid\nBo Li,maybe")
    assert (answer.status_code, answer.json()["code"]) == (400, "badRoster")
    assert [(p["row"], p["column"]) for p in answer.json()["problems"]] == [(2, "B")]
    huge = admin.http.post("/api/roster/import", content=b"name\n" * 430_000)
    assert "larger than" in huge.json()["error"]
    for encoding in ("nonsense", "zlib", "a\0"):
        odd = admin.http.post("/api/roster/import", content="name", params={"encoding": encoding})
        assert odd.status_code == 400


def test_an_admin_gets_no_card(admin):
    file = f"name,username\nThe {admin.name},{admin.name}"
    assert admin.http.post("/api/roster/import?link=true", content=file).status_code == 200
    refused = admin.http.post("/api/roster/cards", json={"usernames": [admin.name]})
    assert "is an admin" in refused.json()["error"]


def test_only_admins_reach_the_roster(club):
    http = club.person().http
    answers = [http.post(f"/api/roster/{path}") for path in ("preview", "import", "cards")]
    answers += [http.get("/api/roster"), http.post("/api/roster/member/bo")]
    answers += [http.delete("/api/roster/member/bo")]
    assert {answer.status_code for answer in answers} == {403}


def test_problems_and_notes_come_with_what_it_takes_to_translate_them(admin):
    file = "name,club,sex\nBo Li,9999,{x}"
    report = admin.http.post("/api/roster/preview", content=file).json()
    [problem], [note] = report["problems"], report["codedNotes"]
    assert (problem["code"], problem["case"]) == ("badRoster", "ratingRange")
    assert problem["cause"] == "is not between {lowest} and {highest}".format(**problem["values"])
    assert report["notes"] == ["Row 2, column C was left out: '{x}' is neither M nor F"]
    assert (note["code"], note["case"]) == ("leftOut", "sex")
    assert note["values"] == {"row": "2", "column": "C", "cell": "{x}"}
    assert admin.http.post("/api/roster/import", content=file).json()["problems"] == [problem]
