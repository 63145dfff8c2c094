"""`serve`, and the hidden command that it runs for each browser tab."""

import sys
from importlib.util import find_spec
from math import inf
from pathlib import Path

import click

from tutor.cli import interrupts
from tutor.cli.context import Context, pass_context
from tutor.cli.front_end import launch
from tutor.cli.waits import saying

_THE_APP = (sys.executable, "-P", "-c", "from tutor.cli.main import main; main()")
_WEB_EXTRA = ("textual_serve", "segno", "ifaddr")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="By default, 8713.")
@click.option("--network", is_flag=True, help="Let other devices on this network connect.")
@click.option("--new-address", is_flag=True, help="Make a new one. The old one stops working.")
@click.option("--tab-for", "learner_id", hidden=True)
@pass_context
def serve(
    context: Context, port: int | None, network: bool, new_address: bool, learner_id: str | None
) -> None:
    """Show the screens in a browser, as on a tablet."""
    if learner_id is not None:
        _be_one_tab(context, learner_id, on_network=network)
    elif all(map(find_spec, _WEB_EXTRA)):
        _run_server(context, port, on_network=network, is_new=new_address)
    else:
        raise click.ClickException(
            'This needs the extra "web". In the folder that you installed from, run\n'
            '  uv tool install --compile-bytecode ".[web]"\nor else\n  pip install ".[web]"'
        )


def _run_server(context: Context, port: int | None, *, on_network: bool, is_new: bool) -> None:
    import asyncio
    import gc

    import segno

    from tutor.household.pin import has_pin
    from tutor.web import address
    from tutor.web.server import Server

    # Any upgrade or damage is dealt with here, where there is a grown-up to read about it.
    with context.store() as store, saying("Making today's backup…"):
        # Ahead of many windows, which would otherwise each begin one at their first answer.
        if store.path.exists() and not store.database.daily_backup.is_made:
            store.database.daily_backup.make()
        lacks_pin = on_network and not has_pin(store)
    hosts = address.network_addresses() if on_network else [address.LOOPBACK]
    kept = address.kept_address(context.folder, is_new=is_new)
    try:
        listener = address.listen(port, kept.port, on_network=on_network)
        is_moved = port is None and listener.getsockname()[1] != kept.port
        address.keep(context.folder, kept._replace(port=port or kept.port))
    except OSError as error:
        raise click.ClickException(str(error)) from error
    call = [*_THE_APP, f"--data-dir={context.folder.resolve()}", "serve"]
    server = Server(
        call + ["--network"] * on_network, {*hosts, address.LOOPBACK, "localhost"}, kept.secret
    )
    urls = [f"http://{it}:{listener.getsockname()[1]}/{server.guard.secret}/" for it in hosts]

    def ready() -> None:
        click.echo("\n".join(["Open this address in a browser:", *urls]))
        segno.make_qr(urls[0]).terminal(sys.stdout, compact=True, border=2)
        if is_moved:
            click.echo(f"Port {kept.port} is in use, so this is not the usual address.")
        if urls[1:]:
            click.echo("The QR code has the first. If a tablet cannot reach it, try the others.")
        if not on_network:
            click.echo("Only this computer can connect. For a tablet, add --network.")
        if lacks_pin:
            click.echo('Grown-ups\' actions are off in browsers until you run "dicetutor pin set".')
        click.echo("Press Ctrl+C to stop.")

    def stop() -> None:
        server.is_stopping = True

    gc.enable()
    address.allow_many_connections()
    interrupts.respond_with(stop)
    with listener:
        asyncio.run(server.run(listener, ready))
    click.echo("Stopped.")


def _be_one_tab(context: Context, learner_id: str, *, on_network: bool) -> None:
    from tempfile import TemporaryDirectory

    from tutor.ui.browser import InBrowser

    outbox = TemporaryDirectory(prefix="dicetutor-", ignore_cleanup_errors=True)
    with outbox, context.household() as household:
        context.patience.limit_seconds = inf  # Our input is a pipe, but a person is at its end.
        household.documents = lambda: Path(outbox.name)
        household.is_in_browser, household.is_on_network = True, on_network
        household.is_piped = False
        learner = next((it for it in household.store.learners if it.id == learner_id), None)
        launch(context, InBrowser(household, learner))
