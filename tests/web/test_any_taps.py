"""Whatever is tapped or sent, there is a page, and what people have typed stays text on it."""

from random import Random
from typing import get_args

import pytest

from exercises.prizes import PRIZES
from exercises.rivals import RIVALS
from tests.players import play_to_the_end
from tests.web.pages import Page, reply_for
from tutor.activities.practice.practice import Practice
from tutor.menus import illustrations, steps
from tutor.web import rendering
from tutor.web.views import VIEWS

NAME = """<i a="{{7*7}}">'&"""
TEXTS = ("", "7", "2468", "Bo", "8 9", "9+4-2", "<b>x", "Friday", "٣", "\0", "x" * 3000)
UNASKED = ("enter", "keys", "typing", "erase", "number", "die", "choice", "go on", "hint", "skip")
ALSO = ("pause", "undo", "coach", "tick", "away", "here", "hear", "done", "sort", "row", "option")


def kinds_of(step):
    return {kind for direct in step.__subclasses__() for kind in (direct, *kinds_of(direct))}


def test_every_kind_of_step_has_a_page():
    assert kinds_of(steps.Page) - {steps.Meeting} == set(VIEWS)


def test_every_illustration_hat_and_rival_is_drawn():
    def drawn(file, macro, *arguments):
        return str(getattr(rendering._templates().get_template(file).module, macro)(*arguments))

    templates = rendering.STATIC.with_name("templates")
    sources = "".join(path.read_text() for path in templates.glob("art/*.html"))
    for kind in get_args(illustrations._Picture):
        assert f'"{kind.__name__}"' in sources
    prizes = {
        drawn("art/faces.html", "prize_picture", prize).partition(">")[2]
        for prize in PRIZES.values()
    }
    assert len(prizes) == len(PRIZES)
    faces = {drawn("art/faces.html", "rival", key) for key in (*RIVALS, "easy")}
    assert len(faces) == len(RIVALS) + 1


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 5))]
)
def test_random_taps_and_replies_always_get_a_page(open_window, household, ada, clock, seed):
    rng = Random(seed)
    odd = household.store.add_learner(NAME, 1 + seed % 5)
    play_to_the_end(Practice(household, odd, count=15), rng, carelessness=0.3)
    user = open_window(odd, has_voice=seed % 2)
    for _ in range(900 if seed else 150):
        luck = rng.random()
        if luck < 0.6 and user.is_playing:
            user.answers(rng.choice((1, 1, 1, 30)))
        elif luck < 0.92:
            reply = reply_for(rng.choice(user.page.controls))
            user.does(**{"text": rng.choice(TEXTS)} | reply)
        else:
            do = rng.choice((*UNASKED, *ALSO))
            user.does(do, text=rng.choice(TEXTS), place=rng.randrange(9), what=rng.choice("1ab"))
        assert "<i a=" not in user.page.html and "<b>x" not in user.page.html
        assert not any("style" in element.attributes for element in Page(user.page.html).elements)
