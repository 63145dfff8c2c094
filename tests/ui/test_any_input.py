from random import Random

import pytest
from textual import events

from tests.ui import tour
from tutor.activities.games.setup import GAMES, Setup, seated

KEYS = [
    *"1234567890" * 2,
    *"\n" * 14,
    *"\t\t\b  ,-+?abcfghlmnoprstuwxy[√é",
    "up",
    "down",
    "left",
    "right",
]
SIZES = [(80, 24), (70, 21), (120, 40), (40, 12), (1, 1), (200, 22), (80, 24), (80, 24)]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.long
async def test_random_keys_clicks_and_resizes_never_crash(
    screens, household, ada, seed, monkeypatch
):
    rng, ben = Random(seed), household.store.add_learner("[/Ben")
    kind = rng.choice(list(GAMES.values()))
    setup = Setup(kind, seated([ada, ben], max(kind.sizes.start - 2, 0)), own_dice=seed % 4 == 1)
    async with screens(ada, tour.game(setup) if seed % 2 else None) as user:
        monkeypatch.setattr(user.app, "quit", lambda: None)
        for _ in range(350):
            luck = rng.random()
            if luck < 0.015:
                await user.pilot.resize_terminal(*rng.choice(SIZES))
            elif luck < 0.04:
                await user.type("\x1b")
            elif luck < 0.05:
                await user.sends(events.Paste("1 2\n\x1b[31m" * rng.choice((1, 500))))
            elif luck < 0.07:
                await user.waits(1)
            elif luck < 0.2:
                width, height = user.app.size
                await user.click_at(rng.randrange(width), rng.randrange(height))
            elif len(key := rng.choice(KEYS)) == 1:
                await user.type(key, seconds=rng.choice((0.05, 1, 1, 20)))
            else:
                await user.press(key)
        await user.pilot.resize_terminal(80, 24)
        assert (await user.sees()).strip()
        assert user.app.crash is None
