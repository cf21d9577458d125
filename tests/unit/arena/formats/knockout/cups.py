from arena.formats.knockout import KIND
from arena.formats.knockout.options import Draw, KnockoutOptions
from tests.unit.arena.formats.hall import Hall


class Cup(Hall):
    def __init__(self, names, *, seed=0, over_the_board=False, draw=Draw.SEED, **options):
        """Placed by seed unless told otherwise."""
        knockout = KnockoutOptions(draw=draw, **options)
        super().__init__(names, KIND, knockout, seed=seed, over_the_board=over_the_board)

    @property
    def pairs(self):
        return {"".join(sorted((slot.white, slot.black))) for slot in self.open}

    @property
    def winner(self):
        return self.t.finished.winner

    def slot_of(self, name):
        (slot,) = (slot for slot in self.open if name in (slot.white, slot.black))
        return slot

    def win(self, *names):
        for name in names:
            self.end(self.slot_of(name), name)
            self.run()

    def award(self, slot, name):
        self.rule(slot, "1-0" if slot.white == name else "0-1")
        self.run()
