"""A series as a spreadsheet, and as a calendar."""

from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from app.features.series.schedule import local_time
from app.features.series.schemas import SeasonLine, SeriesPage
from app.features.tournaments.results import csv_text

_USUAL_MINUTES = 120


def table_csv(page: SeriesPage) -> str:
    played = {result.tournament for line in page.standing for result in line.results}
    events = [event for event in page.events if event.id in played]
    names = [f"{local_time(e.starts_at, page.time_zone):%Y-%m-%d} {e.full_name}" for e in events]

    def row(line: SeasonLine) -> list[object]:
        points = {result.tournament: result.points for result in line.results}
        cells = (points.get(event.id) for event in events)
        return [line.rank, line.name, line.display_name, line.score, *cells]

    return csv_text([["Rank", "Username", "Name", "Score", *names], *map(row, page.standing)])


def calendar_feed(page: SeriesPage, site: str, now_ms: int) -> bytes:
    """Its events, and the dates that have none yet."""
    feed = Calendar({"version": "2.0", "prodid": "-//Flambeau//Series//EN"})
    feed.add("x-wr-calname", page.name)
    minutes = {event.id: getattr(event, "minutes", _USUAL_MINUTES) for event in page.events}
    usual = next(reversed(minutes.values()), _USUAL_MINUTES)
    entries = [
        (e.id, e.full_name, e.starts_at, minutes[e.id], f"/tournament/{e.id}") for e in page.events
    ] + [
        (f"{page.id}-{date.date}", page.name, date.starts_at, usual, f"/series/{page.id}")
        for date in page.schedule
        if not (date.skipped or date.tournament)
    ]
    for uid, name, starts_ms, length, path in entries:
        event = Event()
        event.add("uid", f"{uid}@flambeau")
        event.add("dtstamp", _utc(now_ms))
        event.add("dtstart", _utc(starts_ms))
        event.add("dtend", _utc(starts_ms) + timedelta(minutes=length))
        event.add("summary", name)
        event.add("url", site + path)
        feed.add_component(event)
    body: bytes = feed.to_ical()
    return body


def _utc(at_ms: int) -> datetime:
    return datetime.fromtimestamp(at_ms // 1000, UTC)
