"""`waypost init`."""

import json
from pathlib import Path

import click

from ..errors import WaypostError

_SAMPLE = Path(__file__).parent.parent / "sample"


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
def init(folder: Path) -> None:
    """Write a working bot and its Slack app manifest. Nothing is overwritten."""
    from ..slack.manifest import manifest

    files = {
        path.relative_to(_SAMPLE).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(_SAMPLE.rglob("*"))
        if path.suffix in (".py", ".md", ".csv", ".toml")
    }
    files["slack-manifest.json"] = json.dumps(manifest(), indent=2) + "\n"
    files[".gitignore"] = files[".dockerignore"] = ".waypost/\n.env\n"
    # Samples must not turn up among a team's real answers, nor test its real handlers.
    if any((folder / "knowledge").glob("*")):
        files = {name: text for name, text in files.items() if not name.startswith("knowledge/")}
    if (folder / "handlers").exists() or (folder / "handlers.py").exists():
        files = {name: text for name, text in files.items() if not name.endswith(".py")}
    try:
        for name, text in files.items():
            path = folder / name
            is_new = not (path.exists() or path.is_symlink())
            if is_new:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8")
            click.echo(f"{'wrote' if is_new else 'kept '} {path}")
    except OSError as error:
        raise WaypostError(f"Cannot write {error.filename}: {error.strerror}.") from None
    click.echo("Next: " + ("" if folder == Path() else f"cd {folder} && ") + "waypost chat")
