from app.features.formats.arena import schemas
from app.features.formats.arena.fields import ArenaFields
from app.features.games.views import title
from app.features.tournaments.formats import FormatView
from app.features.tournaments.schemas import IfDrawn, Worth
from app.features.tournaments.sight import Sight
from app.transport.wire import extend, plain
from arena.formats.arena.arena import Arena
from arena.formats.arena.battle import TeamBattle
from arena.formats.arena.scoring import LONG_DRAW_PLIES, SHORTEST_SCORING_DRAW_PLIES
from arena.formats.arena.teams import Leader
from arena.tournament.records import GameRecord
from clocks.color import WHITE, Color

#: A row explains this many of its latest scores; a player's own page explains them all.
_EXPLAINED_IN_A_ROW = 20
_TEAMS_PUSHED = 10


class ArenaView(FormatView[Arena]):
    fields = ArenaFields
    shows_pairing_rating = False

    def listing(self, arena: Arena) -> schemas.ArenaListing:
        options, battle, tournament = arena.options, arena.battle, arena.tournament
        line = schemas.ArenaListing(
            minutes=plain(options.duration_ms / 60_000),
            finishes_at=arena.ends_ms,
            berserkable=options.berserkable and tournament.settings.time_control.allows_berserk,
            streakable=options.streakable,
            pair_by=options.pair_by,
            handicap=options.handicap,
            team_winner=_team_winner(battle) if battle else None,
        )
        if battle is None:
            return line
        teams = schemas.BattleTeamIds(list(battle.lineup.teams), battle.lineup.leaders)
        return extend(line, schemas.BattleListing(teams))

    def head(self, arena: Arena, now_ms: int, sight: Sight) -> schemas.ArenaHead:
        is_closed = now_ms >= arena.pairings_close_ms
        if (battle := arena.battle) is None:
            return schemas.ArenaHead(is_closed)
        named = {id: (name, None) for id, name in battle.lineup.teams.items()}
        teams = schemas.BattleTeams(named, battle.lineup.leaders)
        return schemas.ArenaHead(is_closed, teams, team_rows(battle, _TEAMS_PUSHED))

    def row(self, arena: Arena, name: str, sight: Sight) -> schemas.ArenaRow:
        sheet = arena.standings.sheet(name)
        reasons = [score.reason for score in reversed(sheet.scores[-_EXPLAINED_IN_A_ROW:])]
        shown = schemas.ArenaSheet(sheet.digits, sheet.on_fire, reasons)
        return schemas.ArenaRow(shown, sheet.performance)

    def result(self, arena: Arena, name: str, sight: Sight) -> schemas.ArenaRow:
        sheet = arena.standings.sheet(name)
        return schemas.ArenaRow(schemas.ArenaSheet(sheet.digits), sheet.performance)

    def worth(self, arena: Arena, record: GameRecord, color: Color) -> Worth:
        created, name = record.created, record.created.player(color).name
        if scores := arena.scores.get(created.id):
            score = scores[0] if color is WHITE else scores[1]
            return Worth(points=score.points, reason=score.reason, text=score.reason.text)
        if record.result or name not in arena.standings or created.time_control.is_armageddon:
            return Worth()
        sheet = arena.standings.sheet(name)
        draws = {
            n: sheet.preview_draw(n) for n in (0, SHORTEST_SCORING_DRAW_PLIES, LONG_DRAW_PLIES)
        }
        return Worth(
            if_drawn=[IfDrawn(n, s.points, s.reason, s.reason.text) for n, s in draws.items()]
        )

    def finishes_ms(self, arena: Arena) -> int:
        return arena.ends_ms

    def pgn_tags(self, arena: Arena, record: GameRecord, sight: Sight) -> dict[str, str]:
        tags = {} if arena.options.streakable else {"Streakable": "0"}
        for color in Color:
            name = record.created.player(color).name
            if entrant := arena.tournament.entrants.get(name):
                tags[f"{color.title()}Entry"] = str(entrant.number)
            elif name in arena.tournament.removed:
                tags[f"{color.title()}Removed"] = "1"
        return tags

    def csv_cells(self, arena: Arena, name: str) -> dict[str, object]:
        sheet = arena.standings.sheet(name)
        return {
            "Performance": sheet.performance,
            "Team": arena.tournament.entrants[name].player.team,
            # Spaced, or a spreadsheet would take the sheet for a number and round it.
            "Sheet": " ".join(sheet.digits),
        }


def team_rows(battle: TeamBattle, most: int | None = None) -> list[schemas.TeamRow]:
    def leader(of: Leader) -> schemas.TeamLeader:
        player = battle.tournament.entrants[of.name].player
        user = schemas.Scorer(of.name.lower(), of.name, title(player))
        return schemas.TeamLeader(user, of.score, of.performance)

    return [
        schemas.TeamRow(
            rank=rank,
            id=row.team,
            name=battle.lineup.teams[row.team],
            score=row.score,
            performance=row.performance,
            nb_players=row.players,
            players=list(map(leader, row.leaders)),
        )
        for rank, row in enumerate(battle.ranked_teams()[:most], 1)
    ]


def _team_winner(battle: TeamBattle) -> schemas.TeamWinner | None:
    if not ((finished := battle.tournament.finished) and finished.winner):
        return None
    best = battle.ranked_teams()[0].team
    return schemas.TeamWinner(best, battle.lineup.teams[best])


VIEW = ArenaView()
