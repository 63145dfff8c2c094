"""Names that have to be cut short."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tutor.learner.names import told_apart


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ana María López", "Ana María Pérez"], ["Ana L", "Ana P"]),
        (["Ana María López", "Ana María Lara", "Ana María Paz"], ["Ana Ló", "Ana La", "Ana P"]),
        (["Isabella R", "Isabella M"], ["Isabe… R", "Isabe… M"]),
        (["Student 10", "Student 11"], ["Stud… 10", "Stud… 11"]),
        (["Alexander", "Alexander Jones"], ["Alexander", "Alexa… J"]),
        (
            ["Alexander Smith", "Alexander Jones", "Annabelle Smith", "Annabelle Jones"],
            ["Alexa… S", "Alexa… J", "Annab… S", "Annab… J"],
        ),
        (["Alexander Smith", "Ben Smith"], ["Alexander Smith", "Ben Smith"]),
        (["Pupil 10", "Pupil 11"], ["Pupil 10", "Pupil 11"]),
    ],
)
def test_only_long_names_that_begin_alike_are_cut_to_show_where_they_differ(names, shown):
    assert [told_apart(name, names, room=8) for name in names] == shown


WORDS = st.sampled_from(["Ana", "María", "Sofía", "López", "Pérez", "L", "P"])
NAMES = st.lists(WORDS, min_size=1, max_size=3).map(" ".join)


@given(st.lists(NAMES, min_size=2, max_size=12, unique=True))
@example(["Ana María López", "Ana María Pérez", "Ana Sofía López", "Ana Sofía Pérez"])
@example(["Ana María López", "Ana María Pérez", "Ana L"])
def test_no_two_learners_are_given_the_same_form(names):
    shown = {told_apart(name, names, room=8) for name in names}
    assert len(shown) == len(names)
