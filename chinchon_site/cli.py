"""The `chinchon` command: Django's management commands, ours among them."""

import argparse
import gc
import os
import sys
import tomllib
from contextlib import ExitStack
from importlib import metadata

from django.core.management import execute_from_command_line

from chinchon_site.locale.catalogs import compile_catalogs
from chinchon_site.operations import full_stack
from chinchon_site.operations.data_dir import CHECKOUT, IS_CHECKOUT
from games.history.verifier import command as verify

USAGE = """\
usage: chinchon COMMAND [--data-dir DIR] [--full] [options]

  serve             set up what is missing and serve the site
  worker, beat      run and schedule the jobs of a site that has REDIS_URL
  backup, restore   copy a site to one file, and back into SQLite or PostgreSQL
  demo              fill an empty site with sample games
  createsuperuser   make an operator's account, for /admin/
  moderator         give a player the moderator's role, for /moderation/
  verify            check the deals, moves and scores of a game's record
  arena             play two bots against each other
  recompute_ratings rebuild the ratings from history, leaving out a cheat

--full uses a PostgreSQL and a Redis kept in the data folder, and starts them if need be.
`chinchon COMMAND --help` describes one; `chinchon help` lists Django's commands too.
"""


def main() -> None:
    # By default Python would collect garbage several times a request, and all through a start.
    gc.set_threshold(10_000)
    # The settings depend on the data folder, so it is read before Django starts.
    parser = argparse.ArgumentParser(prog="chinchon", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--full", action="store_true")
    options, arguments = parser.parse_known_args()
    if arguments in ([], ["-h"], ["--help"]):
        sys.stdout.write(USAGE)
        return
    if arguments == ["--version"]:
        print("chinchon", _version())
        return
    if arguments[0] == "verify":  # It needs no settings, data folder or database.
        sys.exit(verify.main(arguments[1:]))
    if options.data_dir:
        os.environ["CHINCHON_DATA_DIR"] = options.data_dir
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
    compile_catalogs()
    os.umask(0o077)  # What we write from here on, child processes too, holds hands and keys.
    wants_full = options.full and {"-h", "--help"}.isdisjoint(arguments)
    if wants_full and arguments[0] == "serve":
        full_stack.serve(arguments)
    with ExitStack() as services:
        if running := full_stack.running_services():
            os.environ.update(running)
        elif wants_full:
            services.enter_context(full_stack.services())
        elif not options.full:
            full_stack.warn_if_left_out()
        execute_from_command_line(["chinchon", *arguments])


def _version() -> str:
    if IS_CHECKOUT:
        project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
        return str(project["version"])
    return metadata.version("chinchon")
