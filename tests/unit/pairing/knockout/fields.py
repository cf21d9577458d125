from hypothesis import strategies as st

from pairing.knockout.sizing import MOST_EXEMPT_ROUNDS, MOST_PLAYERS


def names(count):
    return [f"p{number}" for number in range(1, count + 1)]


@st.composite
def fields(draw, most=MOST_PLAYERS):
    """Players, strongest first, and the rounds that some of them skip."""
    seeds = names(draw(st.integers(2, min(40, most)) | st.integers(2, most)))
    rounds = st.sampled_from([1, 1, 1, 1, 2, 2, 3, MOST_EXEMPT_ROUNDS])
    return seeds, draw(st.dictionaries(st.sampled_from(seeds), rounds, max_size=40))
