import csv
import io
import json
import re
from datetime import UTC, date, datetime, timedelta
from html import unescape
from random import Random

import pytest

from exercises.dice import Die
from exercises.errors import Refused
from exercises.path import STOPS
from exercises.questions import SUM, Total
from exercises.rolling import dice_total
from exercises.thirteen_up.marking import Mark
from tests.helpers import Typist, attempt, brute_force, evaluate, move, questions_in, report, roll
from tests.players import play_to_the_end
from tutor.activities.games import lobby
from tutor.activities.games.setup import GAMES
from tutor.activities.practice.practice import Practice
from tutor.household import dice as family_dice
from tutor.learner.attempt import Outcome
from tutor.reports.dates import read_since, read_until
from tutor.reports.files import file_name, save_worksheet
from tutor.reports.summary import summarize
from tutor.store.acts.erasing import erase

NAMES = ["[/", "[red]Al", "<b>Al</b>", "=1+1", "O'Brien", "A/B", "さくら", "May 1", "Zoë"]


def times(first, second):
    return dice_total([Die("green", first), Die("green", second)])


@pytest.fixture
def worked(household, ada, clock):
    """Two days whose figures are worked out by hand in the tests below."""
    clock.wall = datetime(2020, 3, 2, 12, tzinfo=UTC)
    slip = {"typed": ("48",), "mistakes": ("neighbor-fact",), "seconds": 30}
    marks = tuple(Mark(number, 10) for number in (3, 5, 10, 7, 8))
    days = [
        [
            (times(7, 8), slip),
            (times(8, 7), slip),
            (times(2, 3), {"correct": True, "typed": ("6",), "seconds": 5400}),
        ],
        [
            (times(3, 2), {"correct": True, "typed": ("6",), "seconds": 2}),
            (times(4, 4), {"correct": True, "typed": ("=16",), "hint_level": 1, "seconds": 8}),
            (
                Total("red-penalty", SUM, (6, -13)),
                {"correct": True, "typed": ("−7",), "seconds": 10},
            ),
            (roll([5, 10], [3]), {"marks": marks, "seconds": 40}),
            (roll([5, 10], [3]), {"marks": marks[:1], "outcome": Outcome.LEFT, "seconds": 10}),
        ],
    ]
    for day in days:
        for question, response in day:
            household.store.answers.record(attempt(ada, clock, question, **response))
        clock.advance(24 * 3600)


def test_the_figures(worked, cli):
    data = report(cli)
    assert (
        data["questions"],
        data["correct"],
        data["numbers_found"],
        data["numbers_possible"],
    ) == (7, 3, 4, 6)
    assert [(it["date"], it["questions"], it["seconds"]) for it in data["days"]] == [
        ("2020-03-02", 3, 120),
        ("2020-03-03", 4, 70),
    ]
    assert (data["needs_practice"], data["newly_right"]) == (["7 × 8", "4 × 4"], [])
    assert [data["facts"]["multiply"][it] for it in ("2 × 3", "7 × 8", "9 × 9")] == [
        "right",
        "needs practice",
        "too few",
    ]
    assert data["ways"]["two-subtracted"] == {"found": 1, "possible": 2}
    assert data["mistakes"] == [
        {"kind": "neighbor-fact", "count": 2, "example": "8 × 7: said 48; it is 56"}
    ]
    assert data["summary"] == [
        "It is too soon to tell how Ada is doing, from 7 questions.",
        "Practice is finding out what they know. Together, away from the screen: "
        f"{STOPS['times-2'].together} "
        "Ten minutes on a few days will show more: dicetutor practice --learner Ada",
        "Ada used the app on 2 days: 7 questions in 3 minutes.",
    ]
    assert report(cli, "--since", "3 March 2020")["questions"] == 4


def test_the_formats_agree(worked, cli, tmp_path):
    for extension in ("txt", "html", "csv", "json"):
        assert cli("report", "--output", tmp_path / f"r.{extension}").code == 0
    data = json.loads((tmp_path / "r.json").read_bytes())
    for sentence in data["summary"]:
        assert sentence in (tmp_path / "r.txt").read_text("utf-8")
        without_its_act = sentence.partition(" Ten minutes on")[0]
        assert without_its_act in unescape((tmp_path / "r.html").read_text("utf-8"))
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "r.csv").read_text("utf-8-sig"))))
    assert (len(rows), sum(int(it["correct"]) for it in rows)) == (
        data["questions"],
        data["correct"],
    )
    assert [it["answer"] for it in rows[4:]] == ["16", "-7", "[3, 5, 10, 7, 8]"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text(cli, name, household):
    cli("learners", "add", name)
    cli("practice", "--count", 2, typed=Typist())
    for call in (["report", "--format", "html"], ["worksheet"]):
        html = cli(*call).out
        assert name in unescape(html)
        assert "<b>Al" not in html
    cell = list(csv.reader(io.StringIO(cli("report", "--format", "csv").out)))[1][0]
    assert cell == (f"'{name}" if name in ("=1+1", "May 1") else name)
    household.store.database.reload()
    assert not re.search(r'[<>:"/\\|?*]', file_name(household.store.find(name), "report"))


def test_empty_reports_and_the_overview(cli, folder):
    assert "simulated" in cli("report", "--demo").out.splitlines()[0]
    assert not folder.exists()
    for name in ("Zed", "Ada"):
        cli("learners", "add", name)
    for form in ("text", "html"):
        assert "has not practiced yet" in cli("report", "--learner", "Ada", "--format", form).out
        assert re.findall("Ada|Zed", cli("report", "--format", form).out) == ["Ada", "Zed"]
    assert [it["learner"] for it in report(cli)["learners"]] == ["Ada", "Zed"]


@pytest.mark.parametrize(
    ("day", "texts"),
    [
        (
            "2026-03-04",
            [
                "2026-03-04",
                "2026/3/4",
                "20260304",
                "4 March 2026",
                "March 4th, 2026",
                "mar 4",
                "Wednesday 4 Mar",
            ],
        ),
        ("2026-12-19", ["7d", "1w", " 7 Days", "last week", "19/12/2026", "12/19/26"]),
        ("2025-12-31", ["Dec 31"]),
        ("2026-12-24", ["1 day ago", "yesterday", "Thursday"]),
    ],
)
def test_since(day, texts):
    assert {read_since(it, date(2026, 12, 25)).isoformat() for it in texts} == {day}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("3/4/2026", "March 4.*April 3"),
        ("2027-01-01", "future"),
        ("2026-02-30", "can't read"),
        ("soon", "can't read"),
        ("9999999999d", "can't read"),
    ],
)
def test_a_bad_since(text, why):
    with pytest.raises(Refused, match=why):
        read_since(text, date(2026, 12, 25))


@pytest.mark.parametrize(
    ("day", "texts"),
    [
        ("2026-12-31", ["December", "dec 2026", "tomorrow", "Thursday", "2d"]),
        ("2027-01-08", ["8 January", "Jan 8th", "2027-01-08", "10 days"]),
        ("2027-02-28", ["February"]),
        ("2028-02-29", ["February 2028"]),
    ],
)
def test_until(day, texts):
    assert {read_until(it, date(2026, 12, 30)).isoformat() for it in texts} == {day}


def test_a_failed_write_harms_nothing(worked, cli, folder, tmp_path):
    (tmp_path / "link.html").symlink_to(folder / "progress.db")
    (tmp_path / "folder.html").mkdir()
    for target, code in (
        (folder / "progress.db", 2),
        (tmp_path / "link.html", 2),
        (tmp_path / "no" / "r.html", 1),
        (tmp_path / "folder.html", 1),
    ):
        ran = cli("report", "--format", "html", "--output", target)
        assert (ran.code, ran.err.count("\n")) == (code, 1)
    assert (report(cli)["questions"], list(tmp_path.glob(".*"))) == (7, [])


def test_a_sitting_is_moved_left_out_and_brought_back(household, ada, clock, open_household):
    store, ben = household.store, household.store.add_learner("Ben")
    play_to_the_end(practice := Practice(household, ada, count=6), Random(1))

    def asked():
        later = open_household()
        counts = [
            (
                later.mastery(it).total.asked,
                summarize(later.store, it, clock.today()).overall.questions,
            )
            for it in (ada, ben)
        ]
        later.store.close()
        assert all(first == second for first, second in counts)
        return [first for first, _ in counts]

    assert asked() == [6, 0]
    for source, target, expected in ((ada, ben, [0, 6]), (ben, None, [0, 0]), (ben, ben, [0, 6])):
        move(household, practice.sitting, source, target)
        assert asked() == expected == [household.mastery(it).total.asked for it in (ada, ben)]
    erase(store, {ada.id})
    assert len(list(store.answers.log(ben))) == 6


def test_a_worksheet_aims_at_weak_facts_and_its_key_is_true(worked, cli):
    html = cli("worksheet", "--seed", 1).out
    assert html == cli("worksheet", "--seed", 1).out != cli("worksheet", "--seed", 2).out
    sheet, key = html.split('class="answers"')
    assert re.search("7 × 8 =|8 × 7 =", sheet)
    totals = re.findall(r"<b>([^<=]+) = ([^<]+)</b>", key)
    assert len(totals) >= 30
    assert all(evaluate(left) == evaluate(right) and f"{left} =" in sheet for left, right in totals)
    for dice, numbers in zip(
        sheet.split('class="dice"')[1:], re.findall(r"<b>([^<=]+)</b>", key), strict=True
    ):
        blacks, reds = (
            [*map(int, re.findall(rf"<b>(\d+)</b>{it}", dice))] for it in ("black", "red")
        )
        assert [*map(int, re.findall(r"\d+", numbers))] == brute_force(blacks, reds, 13)


def test_settings_steer_practice(household, ada, cli):
    def asked(**settings):
        for key, value in settings.items():
            household.store.set_setting(ada, key, value)
        return " ".join(
            questions_in(cli("practice", "--count", 30, "--seed", 1, typed=Typist()).out)
        )

    assert "√" in (mixed := asked(**{"skill:root": "on", "skill:multiply": "off"}))
    assert "green dice" not in mixed
    focused = asked(**{"table:2": True, "table:5": True, "tables-only": True})
    assert [bool({"2", "5"} & set(it)) for it in re.findall(r"(\d) × (\d) =", focused)] == [
        True
    ] * 30


def test_the_odds_follow_the_familys_dice(household, cli):
    family_dice.set_faces(household.store, "square", family_dice.read_faces("square", "1² 2, 3"))
    family_dice.set_faces(household.store, "operator", family_dice.read_faces("operator", "+ x"))
    with pytest.raises(Refused, match="perfect squares"):
        family_dice.read_faces("root", "4 7")
    assert json.loads(cli("odds", "--json").out)["mean"] == {
        "black": "30",
        "green": "121/4",
        "roots": "165/8",
        "square": "14/3",
    }


def test_a_saved_report_is_kept_up_to_date_on_request(household, ada, cli, tmp_path):
    household.store.set_setting(ada, "fresh-report", True)
    cli("practice", "--count", 3, typed=Typist())
    assert "3 questions" in (tmp_path / "home" / "Dice Tutor report - Ada.html").read_text("utf-8")


def test_days_go_by_the_local_date(household, ada, clock):
    clock.wall = datetime.fromisoformat("2026-03-07T23:30-05:00")
    household.store.answers.record(attempt(ada, clock, times(2, 2)))
    assert list(summarize(household.store, ada, clock.today() + timedelta(1)).days) == [
        date(2026, 3, 7)
    ]


def test_a_few_seconds_are_a_minute(cli):
    cli("learners", "add", "Ada")
    cli("practice", "--count", 2, typed=Typist())
    assert report(cli)["summary"][-1].endswith("2 questions in 1 minute.")


def test_a_moved_game_takes_its_result_along(household, ada, clock):
    store, ben = household.store, household.store.add_learner("Ben")
    play_to_the_end(
        table := lobby.start(household, lobby.usual_setup(GAMES["13-up"], [ada])), Random(1)
    )
    for source, target, played in ((ada, ben, [0, 1]), (ben, None, [0, 0]), (ben, ada, [1, 0])):
        move(household, table.sitting, source, target)
        assert [len(summarize(store, it, clock.today()).games) for it in (ada, ben)] == played


def test_a_worksheet_never_replaces_another(ada, tmp_path, folder):
    saved = [save_worksheet(tmp_path, ada, it, folder / "progress.db") for it in "abc"]
    assert [it.read_text() for it in saved] == ["a", "b", "c"]


def test_a_file_that_is_open_in_excel_gets_the_right_advice(cli, tmp_path, monkeypatch):
    def in_use(*_):
        raise PermissionError(13, "Access is denied")

    (tmp_path / "Ada.csv").write_text("old")
    monkeypatch.setattr("pathlib.Path.replace", in_use)
    ran = cli("report", "--demo", "--output", tmp_path / "Ada.csv")
    assert (ran.code, "Close it" in ran.err, (tmp_path / "Ada.csv").read_text()) == (1, True, "old")
