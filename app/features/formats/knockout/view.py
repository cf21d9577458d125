from collections.abc import Iterator

from app.features.formats.fixtures import views
from app.features.formats.knockout import schemas
from app.features.formats.knockout.fields import KnockoutFields
from app.features.formats.rounds.schemas import Progress
from app.features.tournaments.formats import FormatView, Unplayed
from app.features.tournaments.schemas import Worth
from app.features.tournaments.sight import Sight
from arena.formats.knockout.cup import Cup
from arena.tournament.records import GameRecord
from clocks.color import Color


class CupView(FormatView[Cup]):
    fields = KnockoutFields

    def listing(self, cup: Cup) -> Progress | None:
        if (bracket := cup.bracket) is None:
            return None
        rounds = bracket.plan.rounds
        return Progress(
            min((t.round for t in bracket.ties if not t.winner), default=rounds), rounds
        )

    def head(self, cup: Cup, now_ms: int, sight: Sight) -> schemas.CupHead:
        tournament, options = cup.tournament, cup.field.options
        in_a_hall = tournament.settings.over_the_board
        return schemas.CupHead(
            version=sight.version_of(tournament),
            nb_games=len(cup.fixtures.by_slot if in_a_hall else tournament.games),
            is_drawn=cup.field.drawn is not None,
            draw=options.draw,
            ladder=views.ladder_text(options.ladder),
            third_place=options.third_place,
            prequalified=[name if n == 1 else f"{name}:{n}" for name, n in options.prequalified],
            byes=options.byes,
        )

    def row(self, cup: Cup, name: str, sight: Sight) -> schemas.CupRow:
        if (bracket := cup.bracket) is None:
            return schemas.CupRow(seed=cup.rank(name))
        third = bracket.third_place
        return schemas.CupRow(
            seed=bracket.places[name].seed,
            round=min(bracket.reached[name], bracket.plan.rounds),
            eliminated=name in bracket.eliminated,
            plays_for_third=bool(
                third and not third.winner and name in (s.name for s in third.sides)
            ),
        )

    def worth(self, cup: Cup, record: GameRecord, color: Color) -> Worth:
        return views.worth(cup.fixtures, record, color)

    def pgn_tags(self, cup: Cup, record: GameRecord, sight: Sight) -> dict[str, str]:
        return views.pgn_tags(cup.fixtures, record, sight)

    def unplayed(self, cup: Cup, sight: Sight) -> Iterator[Unplayed]:
        return views.unplayed(cup.fixtures, sight)


VIEW = CupView()
