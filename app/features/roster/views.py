"""The roster as JSON, for the command line and the API alike."""

from typing import Any

from app.features.roster.importing import Plan
from app.features.roster.member import Member
from app.features.roster.reading import Problem


def brief_json(member: Member) -> dict[str, Any]:
    return {
        "username": member.user.name,
        "name": member.name,
        "rating": member.rating,
        "ratingSource": member.rating_source,
    }


def member_json(member: Member) -> dict[str, Any]:
    shown = brief_json(member) | {
        "number": member.number,
        "member": member.is_member,
        "paid": member.has_unused_tick,
        "paidFor": member.paid_for,
        "fideId": member.fide_id,
        "federation": member.federation,
        "title": member.title,
        "sex": member.sex,
        "birthDate": member.birth_date,
        "ratings": {source.value: rating for source, rating in member.ratings.items()},
    }
    if override := member.override:
        shown["override"] = {"by": override.by, "at": override.at_ms, "reason": override.reason}
    return shown


def plan_json(plan: Plan) -> dict[str, Any]:
    return {
        "rows": [{"row": x.row, "change": x.change} | member_json(x.member) for x in plan.lines],
        "problems": list(map(problem_json, plan.problems)),
        "notes": plan.notes,
        "columns": [
            {
                "column": c.letter,
                "heading": c.heading[:60],
                "example": c.example,
                "readAs": c.verdict,
            }
            for c in plan.layout
            if c.heading or c.example or c.read_as
        ],
    }


def problem_json(problem: Problem) -> dict[str, Any]:
    return {
        "row": problem.row,
        "column": problem.column,
        "heading": problem.heading,
        "value": problem.value,
        "cause": problem.cause,
        "message": str(problem),
    }
