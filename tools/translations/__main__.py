"""`python -m tools.translations [LANGUAGE]`"""

import sys

import click
from babel import Locale, UnknownLocaleError

from tools.translations import catalogue
from tools.translations.extraction import extracted
from web.languages import FOLDER


@click.command()
@click.argument("language", required=False)
def main(language: str | None) -> None:
    """Update every catalogue from the source, and list what is left to translate.

    With a LANGUAGE, such as el or pt_BR, update that one alone, or begin it.
    """
    try:
        paths = (
            [FOLDER / f"{Locale.parse(language.replace('-', '_'))}.po"] if language else FOLDER.glob("*.po")
        )
    except (UnknownLocaleError, ValueError) as error:
        raise click.BadParameter(str(error), param_hint="LANGUAGE") from error
    source, is_complete = extracted(), True
    for path in sorted(paths):
        catalogue.update(path, source)
        faults = list(catalogue.faults(catalogue.read(path), source))
        for fault in faults:
            click.echo(f"{path.name}: {fault}")
        click.echo(f"{path.name}: {len(source) - len(faults)} of {len(source)} sentences are done.")
        is_complete = is_complete and not faults
    sys.exit(0 if is_complete else 1)


main()
