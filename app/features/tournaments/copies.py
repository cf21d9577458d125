"""What a new tournament takes from the one that it duplicates."""

from dataclasses import replace

from app.features.tournaments import policy
from app.platform.identity.caller import Caller, Role
from arena.formats.swiss.options import SwissOptions
from arena.tournament.settings import ChatFor, TournamentSettings
from arena.tournament.tournament import Tournament


def copied(caller: Caller, tournament: Tournament) -> TournamentSettings:
    """Its settings, less what is not the caller's to see or to set."""
    settings, entry = tournament.settings, tournament.settings.entry
    if not policy.may_see_desk(caller, tournament):
        entry = replace(entry, password=None, allow_list=())
        if isinstance(settings.options, SwissOptions):
            settings = replace(settings, options=replace(settings.options, forbidden=()))
    leads = any(caller.teams.get(team) is Role.LEADER for team in settings.teams)
    if not (leads or caller.is_admin):
        entry = replace(entry, team=None)
        settings = replace(settings, battle=None, chat_for=ChatFor.EVERYONE)
    publishes = settings.publish_names and caller.is_admin
    settings = replace(settings, official=False, organisers=())
    if settings.battle and caller.teams.get(settings.battle.host or "") is not Role.LEADER:
        settings = replace(settings, battle=replace(settings.battle, host=None))
    return replace(settings, entry=entry, hidden=False, publish_names=publishes, series="")
