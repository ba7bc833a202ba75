from pathlib import Path

import click

from sapflow.cli.common import (
    clickable,
    embed_all,
    json_option,
    path_argument,
    place_of,
    print_json,
    say,
    scanned_workspace,
)
from sapflow.features.clones.finder import CloneFinder


@click.command()
@path_argument
@click.option(
    "--semantic",
    is_flag=True,
    help="Also report functions that only the encoder finds alike, in any language.",
)
@json_option
def clones(path: Path, semantic: bool, as_json: bool) -> None:
    """List the groups of copied functions under PATH, largest saving first."""
    workspace = scanned_workspace(path)
    if semantic:
        embed_all(workspace)
    groups = CloneFinder(workspace).groups(semantic=semantic)
    if as_json:
        print_json(
            {
                "groups": [
                    {**group._asdict(), "members": [place_of(each, path) for each in group.members]} for group in groups
                ]
            }
        )
        return
    for kind, similarity, members in groups:
        say(f"{len(members)} {kind} copies, {similarity:.0%} alike")
        for place in (place_of(member, path) for member in members):
            say(f"  {place['name']}  {clickable(place, path)}-{place['end_line']}")
    if not groups:
        say("No copies found.")
