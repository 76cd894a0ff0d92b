"""Plays all of an account's games, and takes challenges and contests. Standard library only.

It hears of its turns by calls that wait for the next notification.
"""

import argparse

from player import IDLE_SECONDS, call, catch_up, join_contest, last_notification, react, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", metavar="LINK", nargs="*", help="an invitation to a contest")
    links = parser.parse_args().links
    after = last_notification()
    for link in links:
        join_contest(link)
    catch_up()
    print("Waiting for turns.", flush=True)
    while True:
        news = call("GET", f"notifications/?after={after}&wait={IDLE_SECONDS}")["results"]
        for notification in news:
            react(notification)
            after = notification["number"]
        if not news:
            catch_up()


if __name__ == "__main__":
    run(main)
