"""This command writes the expert's weights to a file, by default over the shipped ones."""

import os
from pathlib import Path

import click

from wahoo_pi.bots.expert import WEIGHTS

LESSONS = 5400


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
@click.option("--lessons", type=click.IntRange(1), default=LESSONS, show_default=True)
def main(file: Path, lessons: int) -> None:
    """Train the expert from nothing, and write its weights to FILE."""
    if not os.access(file.parent, os.W_OK):
        raise click.BadParameter(f"{file.parent} is not a folder that can be written to")
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Threads would reorder numpy's sums.
    from wahoo_pi.bots.training.learning import as_text, learn

    for lesson, (weights, games) in enumerate(learn(lessons), start=1):
        if lesson % 500 == 0 or lesson == lessons:
            click.echo(f"lesson {lesson} of {lessons}: {games:,} games")
        if lesson == lessons:
            file.write_text(as_text(weights))


if __name__ == "__main__":
    main()
