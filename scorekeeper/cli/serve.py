"""`scorekeeper serve`: run the web app."""

import argparse
from pathlib import Path

from scorekeeper.cli.output import EXIT_OK

DEFAULT_HTTPS_PORT = 8443


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="0.0.0.0", help="127.0.0.1 keeps it to this machine")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--https", action="store_true", help="serve over TLS too, for a camera")
    parser.add_argument(
        "--https-port", type=int, metavar="PORT", help=f"{DEFAULT_HTTPS_PORT} by default"
    )
    parser.add_argument("--certificate", type=Path, metavar="FILE", help="or else one is made")
    parser.add_argument("--key", type=Path, metavar="FILE", help="the certificate's private key")


def run(args: argparse.Namespace) -> int:
    from scorekeeper.server.start import Https, serve

    port = DEFAULT_HTTPS_PORT if args.https_port is None else args.https_port
    wanted = args.https or args.certificate or args.key or args.https_port is not None
    https = Https(port, args.certificate, args.key) if wanted else None
    serve(args.host, args.port, args.workers, https)
    return EXIT_OK
