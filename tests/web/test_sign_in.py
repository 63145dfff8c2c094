"""With sign-in, nobody reads or changes another's record."""

import re
from itertools import permutations
from random import Random

import pytest

from tests.helpers import rows_of, taught
from tests.players import play_to_the_end
from tests.web.pages import reply_for
from tests.web.test_any_taps import ALSO, UNASKED
from tutor.activities.drills import choices
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.activities.practice.practice import Practice
from tutor.household.pin import set_pin
from tutor.household.sign_in import cards
from tutor.household.sign_in.device import LEFT_SECONDS, Caller
from tutor.reports.as_html import render
from tutor.store.acts.removing import merge, remove

NAMES = "Who is playing?"
HOME = "My map"
YEAR_SECONDS = 365 * 24 * 60 * 60


@pytest.fixture
def ben(household, ada):
    set_pin(household.store, "2468")
    ben = taught(household.store, household.store.add_learner("Ben", 3))
    for learner in (ada, ben):
        cards.card_to_show(household.store, learner)
    return ben


@pytest.fixture
def device(open_window, ben):
    return lambda *learner, **more: open_window(*learner, sign_in=True, **more)


def wrong_pictures(store, learner):
    return cards.card_to_show(store, learner).pictures[::-1]


def test_a_name_and_its_pictures_open_home_and_one_tap_closes_it(device, household, ada):
    user = device(ada)
    assert NAMES in user.page.text
    user.taps("Ada")
    assert "not Ada's pictures" in user.taps(*wrong_pictures(household.store, ada)).text
    assert HOME in user.gives_pictures(ada).text
    assert HOME in device(caller=user.caller, anew=True).page.text
    assert NAMES in user.taps("Sign out").text
    assert NAMES in device(ada, caller=user.caller).page.text


def test_the_page_is_the_same_whichever_picture_was_tapped(device):
    def after(picture):
        return re.sub(r'data-(name|step)="\w+"', "", device().taps("Ada", picture).html)

    assert len(set(map(after, cards.PICTURES))) == 1


def test_every_picture_is_drawn_its_own_way():
    page = render("cards.html", cards=[("Example", cards.PICTURES)])
    assert len(set(re.findall("<svg.*?</svg>", page, re.DOTALL))) == len(cards.PICTURES) >= 12


def test_tapping_a_name_makes_no_card(device, household):
    cleo = household.store.add_learner("Cleo")
    assert "Cleo has no card yet" in device().taps("Cleo").text
    assert cards.card_of(household.store, cleo) is None


def test_an_empty_folder_with_no_pin_takes_no_names(open_window):
    user = open_window(sign_in=True)
    assert "Set a PIN on the main computer" in user.taps("New learner").text


@pytest.mark.parametrize("button", ["New learner", "Rename", "Remove", "Grown-ups", "Class race"])
def test_changing_the_list_needs_the_pin(device, button):
    assert "Tap the PIN" in device().taps(button).text


def test_a_grown_up_who_adds_a_learner_sees_their_card(device, household):
    user = device()
    user.taps("New learner")
    user.gives_pin()
    page = user.does("enter", text="Cleo")
    household.reload()
    pictures = cards.card_of(household.store, household.store.find("Cleo")).pictures
    assert re.findall("|".join(cards.PICTURES), page.text.partition(" are ")[2])[:3] == [*pictures]
    user.taps("Done")
    assert user.window.visit.learner.name == "Cleo"
    assert not user.window.visit.household.pin_given


@pytest.mark.parametrize("part", ["address", "cookie", "tab"])
def test_a_pass_is_for_one_tab_of_one_device(device, ada, part):
    user = device()
    user.signs_in(ada)
    assert NAMES in device(ada, caller=user.caller._replace(**{part: "other"})).page.text


def test_a_shared_device_signs_out_once_it_is_left_and_not_while_it_is_used(device, ada, clock):
    user = device()
    user.signs_in(ada)
    user.taps("Start")
    for _ in range(4):
        user.answers(LEFT_SECONDS / 2)
    assert user.is_playing
    for _ in range(3):
        user.does("tick", LEFT_SECONDS / 2)
    assert NAMES in user.page.text and "signed out" in user.page.text
    assert NAMES in device(ada, caller=user.caller).page.text


def test_a_grown_ups_page_that_is_left_closes(device, clock):
    user = device()
    user.taps("Grown-ups")
    assert "This week" in user.gives_pin().text
    clock.advance(LEFT_SECONDS + 1)
    assert NAMES in user.follows().text


def test_a_familys_device_stays_signed_in_until_a_new_card(device, household, ada, clock, cli):
    user = device()
    user.signs_in(ada)
    user.taps("Grown-ups")
    user.gives_pin()
    user.taps("More", "This device", "A family's")
    clock.advance(YEAR_SECONDS)
    later = device(caller=Caller("10.0.0.9", user.caller.cookie, "another tab"), anew=True)
    assert HOME in later.page.text
    assert NAMES in device(caller=user.caller._replace(cookie="other")).page.text
    assert cli("learners", "cards", "--learner", "Ada", "--new").code == 0
    assert NAMES in later.follows().text


def test_renewing_a_card_behind_the_pin_signs_that_learner_out(device, household, ada, ben):
    pupils = device(), device()
    for user, learner in zip(pupils, (ada, ben), strict=True):
        user.signs_in(learner)
    old = cards.card_of(household.store, ada)
    teacher = device()
    teacher.taps("Grown-ups")
    teacher.gives_pin()
    teacher.taps("More", "Sign-in cards", "Ada", "New pictures", "Yes")
    assert cards.card_of(household.store, ada).pictures != old.pictures
    assert [NAMES in user.taps("My map").text for user in pupils] == [True, False]


def tries_in_a_year(clock, try_once, is_looked_at):
    began = clock.elapsed()
    tries = 0
    wait_seconds = 1
    while clock.elapsed() - began < YEAR_SECONDS:
        if is_looked_at in try_once().text:
            tries += 1
        else:
            wait_seconds *= 1.5
            clock.advance(wait_seconds)
    return tries


def test_a_guesser_gets_few_tries_and_slows_nobody_else(device, household, ada, ben, clock):
    """Each try is in a new tab, with new cookies, on a server that has started again."""
    wrong = wrong_pictures(household.store, ada)
    tries = tries_in_a_year(clock, lambda: device(anew=True).taps("Ada", *wrong), "not Ada's")
    assert 10 < tries < len(list(permutations(cards.PICTURES, 3))) / 100
    while "a lot of tries" not in device().taps("Ada", *wrong).text:
        pass
    assert "a lot of tries" in device().signs_in(ada).text
    assert HOME in device().signs_in(ben).text
    assert HOME in device(caller=Caller("10.0.0.2")).signs_in(ada).text
    cards.new_card(household.store, ada)
    assert HOME in device().signs_in(ada).text


def test_tries_at_the_pin_are_slowed_too(device, clock):
    def tried(pin, **more):
        user = device(**more)
        user.taps("Grown-ups")
        return user.gives_pin(pin).text

    assert ["not the PIN" in tried("1111") for _ in range(3)] == [True] * 3
    assert "a lot of tries" in tried("2468")
    assert "This week" in tried("2468", caller=Caller("10.0.0.2"))
    clock.advance(5)
    assert "This week" in tried("2468")


def with_ben(household, ada, ben, key="13-up"):
    return Setup(GAMES[key], seated([ada, ben], 0))


def test_seating_another_learner_needs_their_pictures_each_time(device, household, ada, ben):
    lobby.remember(household, ada, with_ben(household, ada, ben))
    user = device()
    user.signs_in(ada)
    assert "Ben, tap your three" in user.taps("More", "All games", "13 Up", "Play").text
    user.gives_pictures(ben)
    user.answers()
    user.taps("Back")
    assert "Ben, tap your three" in user.taps("Continue", "13 Up").text
    user.gives_pictures(ben)
    assert user.is_playing
    cards.new_card(household.store, ben)
    assert HOME in user.does("go on").text


def test_ending_a_saved_game_ends_only_ones_own_copy(device, household, ada, ben):
    lobby.start(household, with_ben(household, ada, ben)).go_on()
    user = device()
    user.signs_in(ada)
    user.taps("Continue", "End this game", "Yes")
    household.reload()
    assert [len(household.store.games.unfinished(one)) for one in (ada, ben)] == [0, 1]


def test_a_saved_page_goes_when_whoever_asked_for_it_does(device):
    user = device()
    user.taps("Grown-ups")
    user.gives_pin()
    user.taps("More", "Sign-in cards", "Print them all")
    token = user.window.offer.token
    assert "Ben" in user.window.saved_file(token).read_text()
    user.taps("Back", "Back", "Back")
    assert user.window.saved_file(token) is None


def test_no_export_backup_or_report_has_a_card_and_none_changes_one(
    household, ada, ben, cli, tmp_path
):
    play_to_the_end(Practice(household, ada, count=3), Random(1))
    cli("export", "--learner", "Ada", tmp_path / "ada.db")
    cli("backup", tmp_path / "before.db")
    card = cards.new_card(household.store, ada)
    assert cli("import", tmp_path / "ada.db", "--yes").code == 0
    assert cli("restore", tmp_path / "before.db", "--yes").code == 0
    assert cards.card_of(household.store, ada) == card
    cli("export", "--learner", "Ada", tmp_path / "later.db")
    cli("backup", tmp_path / "after.db")
    cli("report", "--learner", "Ada", "--format", "html", "--output", tmp_path / "ada.html")
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    holders = [path for path in files if card.stamp.encode() in path.read_bytes()]
    assert [path.parent.name for path in holders] == ["sign-in"]


def test_saved_cards_can_be_read_by_no_other_account(cli, ada, tmp_path):
    cards = tmp_path / "cards.html"
    cards.write_text("An older page, which anyone could read.")
    cards.chmod(0o644)
    cli("learners", "cards", "--output", cards)
    assert "Ada" in cards.read_text()
    assert cards.stat().st_mode & 0o077 == 0


def test_the_command_prints_the_same_cards_until_new_ones_are_asked_for(cli):
    assert "no learners yet" in cli("learners", "cards").err
    cli("learners", "add", "<b>Ada")
    cli("learners", "add", "Ben")
    everyone = cli("learners", "cards").out
    assert "&lt;b&gt;Ada" in everyone and cli("learners", "cards").out == everyone
    adas = cli("learners", "cards", "--learner", "<b>Ada").out
    bens = cli("learners", "cards", "--learner", "Ben").out
    assert cli("learners", "cards", "--learner", "Ben", "--new").out != bens
    assert cli("learners", "cards", "--learner", "<b>Ada").out == adas
    assert cli("learners", "cards", "--learner", "Nobody", "--new").code == 2
    assert cli("learners", "cards", "--output", "cards.pdf").code == 2


# Whatever is sent

EVERY_KIND = (*UNASKED, *ALSO, "picture", "button", "back", "help", "change", "tab", "voice")
WHERE_NAMES_ARE_OFFERED = re.compile(
    r"Who is playing|Ben, tap|Player 1|Who takes up|with Ben|and Ben"
)


def bens_rows(folder, ben):
    tables = rows_of(folder / "progress.db")
    return {
        name: [row for row in rows if ben.id in (row.get("learner_id"), row.get("id"))]
        for name, rows in tables.items()
    }


def give_ben_a_record(household, ada, ben):
    rng = Random(1)
    play_to_the_end(Practice(household, ben, count=10), rng)
    for learner in (ada, ben):
        request = choices.DrillRequest(code="otter")
        challenge = choices.challenge_for(household, learner, request)
        play_to_the_end(choices.start(household, learner, challenge), rng)
    game = lobby.start(household, with_ben(household, ada, ben))
    game.go_on()
    lobby.remember(household, ada, with_ben(household, ada, ben, "13-up-timed"))
    return game.sitting


def test_a_drills_tables_have_only_ones_own_results(device, open_window, household, ada, ben):
    give_ben_a_record(household, ada, ben)
    user = device()
    user.signs_in(ada)
    for someone, is_shown in ((user, False), (open_window(ada), True)):
        someone.taps("More", "Drill", "Past runs")
        someone.does(
            **next(reply_for(one) for one in someone.page.controls if one.data["do"] == "row")
        )
        assert ("Ben" in someone.page.text + someone.taps("Bests").text) == is_shown


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 4))]
)
@pytest.mark.parametrize("who", ["a stranger", "another pupil", "a removed pupil"])
def test_no_reply_reads_or_changes_anothers_record(device, household, ada, ben, folder, who, seed):
    rng = Random(seed)
    sitting = give_ben_a_record(household, ada, ben)
    own_pictures = cards.card_of(household.store, ada).pictures
    user = device(ben, way_back=sitting)
    if who != "a stranger":
        user.signs_in(ada)
        user.taps("Start")
    if who == "a removed pupil":
        remove(household.store, [ada])
    before = bens_rows(folder, ben), bens_rows(folder, ada)
    for _ in range(500 if seed else 120):
        if who == "another pupil" and NAMES in user.page.text:
            user = device(ben, way_back=sitting, caller=Caller(str(rng.random())))
            user.taps("Ada", *own_pictures)
        luck = rng.random()
        if luck < 0.3 and user.is_playing:
            user.answers()
        elif luck < 0.8:
            reply = reply_for(rng.choice(user.page.controls))
            # The first of each card's pictures is never tapped, so that no guess is lucky.
            firsts = [cards.card_of(household.store, one).pictures[0] for one in (ada, ben)]
            if reply.get("what") not in firsts:
                user.does(**{"text": rng.choice(("", "1234", "Ben", "otter"))} | reply)
        else:
            what = rng.choice(("Ben", ben.id, "Player 2", "grown-ups", "learners", "remove"))
            user.does(rng.choice(EVERY_KIND), what=what, text=ben.id, place=rng.randrange(4))
        assert user.window.visit.learner.id != ben.id and not user.window.visit.is_guarded
        assert "Ben" not in user.page.text or WHERE_NAMES_ARE_OFFERED.search(user.page.text)
    assert bens_rows(folder, ben) == before[0]
    assert who == "another pupil" or bens_rows(folder, ada) == before[1]


def test_whoever_is_merged_away_is_signed_out_and_not_in_as_the_other(device, household, ada, ben):
    user = device()
    user.signs_in(ada)
    merge(household.store, ada, ben)
    assert NAMES in user.taps("My map").text
    assert NAMES in device(ben, caller=user.caller).page.text
