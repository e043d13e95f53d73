"""`narrator doctor`."""

from contextlib import closing

import click

from narrator.cli.options import with_config
from narrator.cli.output import show
from narrator.settings.schema import Config


@click.command("doctor")
@click.option(
    "--keys", is_flag=True, help="Then test the keypad, pads and private outputs by hand."
)
@with_config("box", "language")
def command(config: Config, keys: bool) -> None:
    """Check the speaker, microphone, keys, private outputs, models and disk.

    Says how to mend each fault, and exits 1 if there is one.
    """
    from narrator.box.doctor import Doctor

    findings = []
    with closing(Doctor(config)) as doctor:
        for finding in doctor.examine():
            show(str(finding))
            findings.append(finding)
        doctor.announce(findings)
        if keys:
            click.echo("Press each key. A digit also goes to the private outputs. OK twice ends.")
            for press in doctor.test_keys():
                show(f"{press.key:<5} {press.station}")
    if any(finding.status == "FAULT" for finding in findings):
        raise click.exceptions.Exit(1)
