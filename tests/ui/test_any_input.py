from random import Random

import pytest
from textual import events

from tutor.activities.games.setup import GAMES, Setup, seated
from tutor.ui.routes import Route

KEYS = [
    *"1234567890" * 2,
    *"\n" * 14,
    *"\t\t\b  ,-+?abhlmnoprstuwxy[√é",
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
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: True)
    rng, ben = Random(seed), household.store.add_learner("[/Ben")
    kind = rng.choice(list(GAMES.values()))
    setup = Setup(kind, seated([ada, ben], max(kind.sizes.start - 2, 0)), own_dice=seed % 4 == 1)
    async with screens(ada, (lambda app: app.go(Route.GAME, setup)) if seed % 2 else None) as user:
        monkeypatch.setattr(user.app, "exit", lambda: None)
        for _ in range(350):
            luck = rng.random()
            if luck < 0.015:
                await user.pilot.resize_terminal(*rng.choice(SIZES))
            elif luck < 0.04:
                await user.type("\x1b")
            elif luck < 0.05:
                await user.app.on_event(events.Paste("1 2\n\x1b[31m" * rng.choice((1, 500))))
            elif luck < 0.11:
                await user.sees()
                clicks = [
                    it.click for line in user.app.screen.body.lines for it in line if it.click
                ]
                if clicks:
                    user.app.screen.clicked(rng.choice(clicks))
            elif len(key := rng.choice(KEYS)) == 1:
                await user.type(key, seconds=rng.choice((0.05, 1, 1, 20)))
            else:
                await user.press(key)
        await user.pilot.resize_terminal(80, 24)
        assert (await user.sees()).strip()
        assert user.app.crash is None
