"""Glicko-2 with Lichess's constants: an update after every game, and doubt that grows with rest."""

import math
from dataclasses import dataclass, replace

FLOOR = 400
CEILING = 4000
MIN_DEVIATION = 45.0
MAX_DEVIATION = 500.0
PROVISIONAL_DEVIATION = 110.0
IMPORTED_DEVIATION = 100.0
MAX_VOLATILITY = 0.1
MAX_CHANGE = 700

_SCALE = 173.7178
_TAU = 0.75
_TOLERANCE = 1e-6
_PERIODS_PER_MS = 0.21436 / 86_400_000
#: The points between a loss and a win for a regular player.
_USUAL_SWING = 12

#: What a loss, a draw and a win each add to a rating.
Stakes = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class Rating:
    """A player's strength at one speed. The default is a newcomer's."""

    value: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.09

    @classmethod
    def imported(cls, value: int) -> "Rating":
        """A rating earned elsewhere, trusted enough not to be provisional."""
        return cls(float(value), IMPORTED_DEVIATION)

    @property
    def shown(self) -> int:
        return int(self.value)

    @property
    def provisional(self) -> bool:
        return self.deviation >= PROVISIONAL_DEVIATION

    def after_idle(self, idle_ms: int) -> "Rating":
        drift = self.volatility * _SCALE * math.sqrt(max(idle_ms, 0) * _PERIODS_PER_MS)
        return replace(self, deviation=min(math.hypot(self.deviation, drift), MAX_DEVIATION))

    def after_game(self, opponent: "Rating", score: float, *, halved: bool = False) -> "Rating":
        """`score` is 1, 0.5 or 0. `halved` is for a person who played a bot."""
        phi = self.deviation / _SCALE
        weight, expected, variance = self._odds(opponent)
        improvement = variance * weight * (score - expected)
        volatility = _next_volatility(self.volatility, phi, variance, improvement)
        return Rating(
            self._value_after(opponent, score, halved),
            _clamp(_SCALE / math.sqrt(1 / phi**2 + 1 / variance), MIN_DEVIATION, MAX_DEVIATION),
            min(volatility, MAX_VOLATILITY),
        )

    def stakes(self, opponent: "Rating", *, halved: bool = False) -> Stakes:
        lost, drawn, won = (
            int(self._value_after(opponent, score, halved)) - self.shown for score in (0, 0.5, 1)
        )
        return lost, drawn, won

    def _odds(self, opponent: "Rating") -> tuple[float, float, float]:
        """The game's weight, the expected score, and its variance."""
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (self.value - opponent.value) / _SCALE))
        return weight, expected, 1 / (weight**2 * expected * (1 - expected))

    def _value_after(self, opponent: "Rating", score: float, halved: bool) -> float:
        weight, expected, variance = self._odds(opponent)
        gain = _SCALE * weight / ((_SCALE / self.deviation) ** 2 + 1 / variance)
        change = _clamp(gain * (score - expected), -MAX_CHANGE, MAX_CHANGE)
        return _clamp(self.value + (change / 2 if halved else change), FLOOR, CEILING)


def estimated_stakes(lead: int, score: float, change: int) -> Stakes:
    """From all that is known of an old game: who was how far ahead, and what `score` was worth."""
    surprise = score - 1 / (1 + math.exp(-lead / _SCALE))
    is_telling = abs(surprise) > 0.05 and change * surprise > 0
    swing = min(change / surprise, MAX_CHANGE) if is_telling else _USUAL_SWING
    lost, drawn, won = (change + round(swing * (other - score)) for other in (0, 0.5, 1))
    return lost, drawn, won


def _next_volatility(volatility: float, phi: float, variance: float, improvement: float) -> float:
    """Step 5 of Glickman's paper: the root of `f`, by the Illinois method."""
    start = math.log(volatility**2)
    spread = phi**2 + variance

    def f(x: float) -> float:
        grown = math.exp(x)
        fit = grown * (improvement**2 - spread - grown) / (2 * (spread + grown) ** 2)
        return fit - (x - start) / _TAU**2

    a = start
    if improvement**2 > spread:
        b = math.log(improvement**2 - spread)
    else:
        b = start - _TAU
        while f(b) < 0:
            b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        if f_c * f_b <= 0:
            a, f_a = b, f_b
        else:
            f_a /= 2
        b, f_b = c, f_c
    return math.exp(a / 2)


def _clamp(value: float, low: float, high: float) -> float:
    return float(max(low, min(value, high)))
