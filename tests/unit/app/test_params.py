import json
from typing import Annotated, Literal

import httpx
import pytest
from fastapi import APIRouter, FastAPI
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from app.transport.openapi import describe_api
from app.transport.params import MAX_BODY_BYTES, RawText, params
from arena.errors import Refused


class Form(BaseModel):
    name: str = "unnamed"
    clock_time: float = Field(3, alias="clockTime", ge=0)
    minutes: int | None = None
    rated: bool = True
    bots: bool = Field(True, alias="conditions.bots")
    system: Literal["arena", "swiss"] = "arena"
    teams: list[str] | None = None


class Needs(BaseModel):
    term: str


router = APIRouter()


@router.post("/form")
async def form(form: Annotated[Form, params(Form)]):
    return form.model_dump(exclude_unset=True)


@router.get("/needs")
async def needs(needs: Annotated[Needs, params(Needs)]):
    return needs


@router.post("/bare")
async def bare(body: RawText, needs: Annotated[Needs, params(Needs)]):
    return [body, needs.term]


app = FastAPI()
describe_api(app, {})
app.include_router(router)


async def send(path="/form", method="POST", **request):
    async with httpx.AsyncClient(
        transport=httpx.ASGITransport(app), base_url="http://test"
    ) as client:
        return (await client.request(method, path, **request)).json()


FIELDS = {"name": "Été & co", "clockTime": 0.5, "conditions.bots": "False"}


@pytest.mark.parametrize(
    "request_",
    [
        {"params": FIELDS},
        {"data": FIELDS},
        {"json": FIELDS | {"minutes": None, "unknown": [1]}},
        {"json": {"name": "Été & co", "clockTime": 0.5, "conditions": {"bots": False}}},
        {"content": json.dumps(FIELDS)},
        {"content": str(httpx.QueryParams(FIELDS))},
        {"files": {name: (None, str(value)) for name, value in FIELDS.items()}},
        {"params": FIELDS, "headers": {"Content-Type": "application/json"}},
        {"params": FIELDS | {"name": "lost"}, "json": {"name": "Été & co", "clockTime": None}},
    ],
)
async def test_fields_are_read_however_they_are_sent(request_):
    assert await send(**request_) == {"name": "Été & co", "clock_time": 0.5, "bots": False}


async def test_an_empty_box_is_unset_unless_it_is_text():
    assert await send(content="name=&minutes=&rated=&system=") == {"name": ""}


async def test_a_list_comes_with_commas_repeated_or_as_json():
    assert await send("/form?teams=a, b&teams=c") == {"teams": ["a", "b", "c"]}
    assert await send(json={"teams": ["a,b"]}) == {"teams": ["a,b"]}


async def test_a_bare_body_may_go_with_a_query():
    assert await send("/bare?term=x", content="a,b") == ["a,b", "x"]
    with pytest.raises(Refused, match="body: contains a NUL"):
        await send("/bare?term=x", content="a\0")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("clockTime=-1", "clockTime: should be at least 0"),
        ("minutes=soon", "minutes: should be a whole number"),
        ("conditions.bots=maybe", "conditions.bots: should be true or false"),
        ("system=ladder", "system: should be one of 'arena', 'swiss'"),
        ("name=a%00", "name: contains a NUL"),
        ("name=%ff", "name: is not valid Unicode"),
        ("clockTime=nan", "clockTime: is not a number"),
        ("clockTime=inf", "clockTime: is too large"),
        ("minutes=" + "9" * 5000, "minutes: is too large"),
        ('{"minutes": ' + "9" * 5000 + "}", "minutes: is too large"),
        ('{"minutes": true}', "minutes: should be a number"),
        ('{"clockTime": NaN}', "clockTime: is not a number"),
        ('{"clockTime": 1e999}', "clockTime: is too large"),
        ('{"name": {"a": 1}}', "name: should be text"),
        (r'{"teams": ["\ud800"]}', "teams: is not valid Unicode"),
        (r'{"\ud800": 1}', "field name: is not valid Unicode"),
        ('{"teams": ' + "[" * 9 + "]" * 9 + "}", "teams: is nested more than 8 deep"),
        ("[" * 100_000, "body: is nested more than 8 deep"),
        ('{"name": ', "body: is not valid JSON"),
        ("[1]", "body: should be a JSON object"),
        (b'{"name": "\xff"}', "body: is not UTF-8"),
        ("a=1&" * 1001, "request: has more than 1000 fields"),
        ("a" * (MAX_BODY_BYTES + 1), "body: is larger than"),
    ],
    ids=lambda value: ascii(value)[:30],
)
async def test_bad_input_is_refused_by_field_and_cause(body, error):
    with pytest.raises(Refused) as refusal:
        await send(content=body)
    assert str(refusal.value).startswith(error)


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=x"])
async def test_a_broken_multipart_form_is_refused(kind):
    with pytest.raises(Refused, match="body: is not a readable form"):
        await send(content="rubbish", headers={"Content-Type": kind})


async def test_a_missing_field_is_named():
    with pytest.raises(Refused, match="term: is required"):
        await send("/needs", "GET")


keys = st.sampled_from(["name", "clockTime", "minutes", "conditions", "bots", "teams", "system"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=5,
)


@given(st.dictionaries(keys, values).map(json.dumps) | st.binary())
async def test_any_body_is_read_or_refused_in_printable_words(body):
    try:
        assert (await send(content=body)).keys() <= Form.model_fields.keys()
    except Refused as refusal:
        assert str(refusal).isprintable()


def test_openapi_shows_the_fields():
    app.openapi()
    paths = app.openapi()["paths"]
    body = paths["/form"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body["properties"]["clockTime"]["minimum"] == 0
    [term] = paths["/needs"]["get"]["parameters"]
    assert (term["name"], term["in"], term["required"]) == ("term", "query", True)
    assert "text/plain" in paths["/bare"]["post"]["requestBody"]["content"]
