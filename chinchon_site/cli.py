"""The `chinchon` command: Django's management commands, ours among them."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line

from chinchon_site.catalogs import compile_catalogs

USAGE = """\
usage: chinchon COMMAND [--data-dir DIR] [options]

  serve             set up what is missing and serve the site
  createsuperuser   make an operator's account, for /admin/
  arena             play two bots against each other

`chinchon COMMAND --help` describes one; `chinchon help` lists Django's commands too.
"""


def main() -> None:
    # The settings depend on the data folder, so it is read before Django starts.
    parser = argparse.ArgumentParser(prog="chinchon", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, arguments = parser.parse_known_args()
    if arguments in ([], ["-h"], ["--help"]):
        sys.stdout.write(USAGE)
        return
    if options.data_dir:
        os.environ["CHINCHON_DATA_DIR"] = options.data_dir
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chinchon_site.settings")
    compile_catalogs()
    execute_from_command_line(["chinchon", *arguments])
