"""`serve`: the app as pages, for a browser on this computer or a tablet on its network."""

import sys
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

import click

from tutor.cli import interrupts, paths
from tutor.cli.context import Context, is_interactive, pass_context
from tutor.cli.crash import log_crash
from tutor.cli.waits import saying

if TYPE_CHECKING:
    from tutor.store.store import Store

_WEB_EXTRA = ("aiohttp", "segno", "ifaddr")
_TURN_SECONDS = 0.0005
"""How long a thread may run while another waits. A save needs many turns, so keep them short."""


class _Options(NamedTuple):
    """What the flags ask for."""

    port: int | None
    on_network: bool
    has_sign_in: bool
    is_new_address: bool
    opens_browser: bool


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="It is remembered for later starts. At first it is 8713. With 0, any free port is used.",
)
@click.option("--network", is_flag=True, help="Let other devices on this network connect.")
@click.option(
    "--sign-in/--no-sign-in",
    default=None,
    help="Ask each learner for their pictures. By default, it is on with --network.",
)
@click.option("--new-address", is_flag=True, help="Make a new one. The old one stops working.")
@click.option("--from-icon", is_flag=True, hidden=True)
@pass_context
def serve(
    context: Context,
    port: int | None,
    network: bool,
    sign_in: bool | None,
    new_address: bool,
    from_icon: bool,
) -> None:
    """Play in a browser, as on a tablet."""
    check_web_extra()
    opens_browser = (from_icon or is_interactive()) and not network
    has_usual_options = port is None and sign_in is None and not new_address
    if opens_browser and has_usual_options and _open_running_server(context):
        return
    # Any upgrade or damage is dealt with here, where there is a grown-up to read about it.
    with context.store() as store:
        daily_backup = store.database.daily_backup
        if store.path.exists() and not daily_backup.is_made:
            with saying("Making today's backup…"):
                daily_backup.make()
        has_sign_in = network if sign_in is None else sign_in
        options = _Options(port, network, has_sign_in, new_address, opens_browser)
        _run_server(context, store, options)
    click.echo("Stopped.")


def check_web_extra() -> None:
    """End the command, saying what to install, unless the libraries for `serve` are here."""
    if not all(map(find_spec, _WEB_EXTRA)):
        raise click.ClickException(
            'This needs the extra "web". In the folder that you installed from, run\n'
            '  uv tool install --compile-bytecode --reinstall ".[web]"\n'
            'or else\n  pip install ".[web]"'
        )


def _open_running_server(context: Context) -> bool:
    """If a server is already running on this folder, open it in a browser and return True.

    That is what a second click on the icon should do.
    """
    from tutor.household.desktop import open_in_browser
    from tutor.web.address import running_url

    url = running_url(context.folder)
    if not url:
        return False
    click.echo(f"Dice Tutor is running already. To stop it, close its other window.\n{url}")
    open_in_browser(url)
    return True


def _run_server(context: Context, store: "Store", options: _Options) -> None:
    """Listen, print the addresses, and serve until interrupted."""
    import asyncio

    from tutor.household.desktop import open_in_browser
    from tutor.web import address
    from tutor.web.school import School
    from tutor.web.server import Server

    hosts = address.network_addresses() if options.on_network else [address.LOOPBACK]
    usual = address.saved_address(context.folder, is_new=options.is_new_address)
    try:
        listener = address.listen(options.port, usual.port, on_network=options.on_network)
        port_in_use = listener.getsockname()[1]
        for_next_time = usual._replace(port=options.port or usual.port)
        address.save(context.folder, for_next_time, port_in_use)
    except OSError as error:
        raise click.ClickException(str(error)) from error
    urls = [f"http://{host}:{port_in_use}/{usual.secret}/" for host in hosts]
    log_error = partial(_log_error, context)
    school = School(
        store, context.clock, options.on_network, paths.documents, log_error, options.has_sign_in
    )
    allowed_hosts = {*hosts, address.LOOPBACK, "localhost"}
    server = Server(school, allowed_hosts, usual.secret)

    def ready() -> None:
        _print_addresses(urls)
        if options.port is None and port_in_use != usual.port:
            click.echo(f"Port {usual.port} is in use, so this is not the usual address.")
        _print_who_may_play(store, options)
        click.echo("To stop, close this window or press Ctrl+C.")
        if options.opens_browser:
            open_in_browser(urls[0])

    def stop() -> None:
        server.is_stopping = True

    school.get_ready()
    _tune_for_many_threads()
    address.allow_many_connections()
    interrupts.respond_with(stop)
    with listener:
        asyncio.run(server.run(listener, ready))


def _print_who_may_play(store: "Store", options: _Options) -> None:
    from tutor.household.pin import has_pin

    if not options.on_network:
        click.echo("Only this computer can connect. For a tablet, add --network.")
    if options.has_sign_in:
        click.echo('Sign-in is on. To print each learner\'s card, run "dicetutor learners cards".')
    elif options.on_network:
        click.echo("Sign-in is off, so anyone with the address can play as any learner.")
    if (options.on_network or options.has_sign_in) and not has_pin(store):
        click.echo('Grown-ups\' actions are off in browsers until you run "dicetutor pin set".')


def _print_addresses(urls: list[str]) -> None:
    import segno

    click.echo("\n".join(["Open this address in a browser:", *urls]))
    segno.make_qr(urls[0]).terminal(sys.stdout, compact=True, border=2)
    if len(urls) > 1:
        click.echo("The QR code has the first. If a tablet cannot reach it, try the others.")


def _tune_for_many_threads() -> None:
    import gc

    sys.setswitchinterval(_TURN_SECONDS)
    # A garbage collection pauses every pupil at once, so keep what is loaded by now out of it.
    gc.freeze()
    # With Python's own thresholds, the garbage of a closed report would stay too long.
    gc.set_threshold(5000, 3, 3)
    gc.enable()


def _log_error(context: Context, error: BaseException) -> None:
    click.echo(f"In one tab: {log_crash(error, context.folder)}", err=True)
