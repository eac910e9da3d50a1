"""`privet serve`: run the web server and its child processes on one computer."""

import os
import signal
import socket
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from recommender.builtin.products import preload_catalogues
from recommender.evaluation.svg_conversion import convert_in_own_process
from webapp.accounts.invitations import invite_first_administrator
from webapp.celery import app
from webapp.hosting.scheduler import run_scheduler
from webapp.hosting.supervisor import keep_running_in_thread, supervise_workers
from webapp.hosting.web_server import create_web_server
from webapp.jobs.compiling import start_compiler
from webapp.live.listener import Listener
from webapp.management.base import PlainCommand


class Command(PlainCommand):
    help = "Run the web server, Celery workers and the scheduler until Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, metavar="N", help="default 8000")
        parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1: this computer only")
        parser.add_argument(
            "--workers", type=int, default=min(os.cpu_count() or 1, 2), metavar="N", help="at most; default 2"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["workers"] < 1:
            raise CommandError("There must be at least one worker.")
        os.umask(0o077)  # Only this user may read the files that are made.
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, signal.default_int_handler)
        server_socket = _listen(options["host"], options["port"])
        call_command("migrate", verbosity=0, interactive=False)
        _prepare_queue()

        app.loader.import_default_modules()
        preload_catalogues()
        convert_in_own_process()
        server = create_web_server(get_wsgi_application(), [server_socket], threads=8, channels={})
        port = server_socket.getsockname()[1]  # With `--port 0`, the system has chosen it.
        address = settings.PUBLIC_URL or f"http://{options['host']}:{port}"
        # This thread's connection stays open, so SQLite keeps its log's index. A full disk has no room for another.
        token = invite_first_administrator()

        start_compiler()
        keep_running_in_thread("scheduler", run_scheduler)
        if settings.HOME_ASSISTANT_URL:
            keep_running_in_thread("listener", Listener().run)
        with supervise_workers(options["workers"]):
            self._announce(address, token)
            server.run()

    def _announce(self, address: str, administrator_token: str | None) -> None:
        lines = [f"Privet is at {address}/ and keeps its data in {settings.DATA_DIR}. Ctrl-C stops it."]
        if administrator_token:
            link = address + reverse("accounts:join", args=[administrator_token])
            lines.append(f"Create the administrator (works once): {link}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another port with --port.") from None


def _prepare_queue() -> None:
    """Fail early if Redis is away. On SQLite, make the tables before the workers race to."""
    with app.connection_for_write() as connection:
        try:
            connection.connect()
            queue = app.amqp.queues[app.conf.task_default_queue]
            queue.bind(connection.default_channel).declare()
        except connection.connection_errors as error:
            raise CommandError(f"Cannot reach the queue at {connection.as_uri()}: {error}") from None
