"""The roster as it is sent, by the command line and the API alike."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from app.features.accounts.sessions import SIGN_IN_PATH
from app.features.roster import schemas
from app.features.roster.importing import Plan
from app.features.roster.member import Listing, Member, SignInCard
from app.features.roster.reading import Problem
from app.transport.links import qr_svg
from app.transport.refusals import told


def brief(member: Member) -> schemas.BriefMember:
    return schemas.BriefMember(member.user.name, member.name, member.rating, member.rating_source)


def whole(member: Member) -> schemas.RosterMember:
    over = member.override
    return schemas.RosterMember(
        **asdict(brief(member)),
        number=member.number,
        member=member.is_member,
        paid=member.has_unused_tick,
        paid_for=member.paid_for,
        fide_id=member.fide_id,
        federation=member.federation,
        title=member.title,
        sex=member.sex,
        birth_date=member.birth_date,
        ratings={source.value: rating for source, rating in member.ratings.items()},
        override=schemas.RatingOverride(over.by, over.at_ms, over.reason) if over else None,
    )


def listed(listing: Listing) -> list[schemas.ListedMember]:
    return [_listed(member, listing) for member in listing.members]


def _listed(member: Member, listing: Listing) -> schemas.ListedMember:
    rating, source = member.latest_rating(listing.perfs[member.user.id])
    return schemas.ListedMember(
        **asdict(replace(whole(member), rating=rating, rating_source=source)),
        has_card=member.user.id in listing.with_card,
        has_signed_in=member.user.id in listing.signed_in,
    )


def report(plan: Plan) -> schemas.ImportReport:
    return schemas.ImportReport(
        rows=[
            schemas.ImportedRow(**asdict(whole(line.member)), row=line.row, change=line.change)
            for line in plan.lines
        ],
        problems=problems(plan.problems),
        notes=list(map(str, plan.notes)),
        coded_notes=list(map(told, plan.notes)),
        columns=[
            schemas.ImportColumn(c.letter, c.heading[:60], c.example, c.verdict)
            for c in plan.layout
            if c.heading or c.example or c.read_as
        ],
    )


def problems(found: Sequence[Problem]) -> list[schemas.ImportProblem]:
    return [
        schemas.ImportProblem(
            row=each.row,
            column=each.column,
            heading=each.heading,
            value=each.value,
            cause=str(each.cause),
            message=str(each),
            code=each.cause.code,
            case=each.cause.case,
            values=each.cause.values,
        )
        for each in found
    ]


def printed(card: SignInCard, site: str) -> schemas.PrintedCard:
    member, url = card.member, site + SIGN_IN_PATH + card.code
    return schemas.PrintedCard(
        member.name, member.user.name, card.code, url, qr_svg(url), card.expires_ms
    )
