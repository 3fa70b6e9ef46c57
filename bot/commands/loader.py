"""Import a bot's handlers, afresh each time."""

import importlib
import importlib.machinery
import importlib.util
import sys
import threading
import traceback
from contextvars import ContextVar
from importlib.metadata import entry_points
from pathlib import Path

from ..errors import CommandError
from ..masking import mask
from .declare import Command, collecting

ENTRY_POINT_GROUP = "waypost.commands"
# Not "handlers", which a host app may have imported for itself.
_MODULE = "waypost_handlers"
_importing = threading.Lock()
_is_loading = ContextVar("is_loading", default=False)


def handler_files(folder: Path) -> list[Path]:
    package = folder / "handlers"
    files = [folder / "handlers.py", *sorted(package.rglob("*.py"))]
    # Hidden files are editors' locks and backups.
    return [file for file in files if not file.name.startswith(".") and file.is_file()]


def load_installed() -> None:
    """Import the modules that installed packages offer. Their commands join `declare.declared`."""
    for entry_point in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry_point.load()
        except Exception as error:
            raise CommandError(f"Cannot load {entry_point.value}: {mask(repr(error))}") from error


def load_folder(folder: Path) -> list[Command]:
    if _is_loading.get():
        raise CommandError(
            "this imports a module that starts a Waypost. Move what the handlers need out of it."
        )
    # A host app may have handlers of its own, which must not run a second time.
    files = [file for file in handler_files(folder) if b"waypost" in file.read_bytes()]
    with _importing, collecting() as commands:
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        for name, module in list(sys.modules.items()):
            package = name.partition(".")[0]
            is_ours = package == "handlers" and Path(getattr(module, "__file__", "") or "") in files
            if package == _MODULE or is_ours:
                del sys.modules[name]
        importlib.invalidate_caches()
        # Bytecode is trusted by the second, which is too coarse for two quick edits.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        _is_loading.set(True)
        try:
            if files:
                _import(folder, files)
        except (Exception, SystemExit) as error:
            raise CommandError(_explain(error, folder)) from error
        finally:
            sys.dont_write_bytecode = before
            _is_loading.set(False)
    return commands


def _import(folder: Path, files: list[Path]) -> None:
    single, package = folder / "handlers.py", folder / "handlers"
    if single in files and len(files) > 1:
        raise CommandError("there are both handlers.py and handlers/. Keep one.")
    root = single if single in files else package / "__init__.py"
    if root.exists():
        spec = importlib.util.spec_from_file_location(_MODULE, root)
    else:
        spec = importlib.machinery.ModuleSpec(_MODULE, None, is_package=True)
        spec.submodule_search_locations = [str(package)]
    assert spec is not None
    module = sys.modules[_MODULE] = importlib.util.module_from_spec(spec)
    if root.exists() and spec.loader:
        spec.loader.exec_module(module)
    for file in files:
        if file != root:
            parts = file.relative_to(package).with_suffix("").parts
            importlib.import_module(".".join([_MODULE, *parts]).removesuffix(".__init__"))


def _explain(error: BaseException, folder: Path) -> str:
    frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    cause = str(error) if isinstance(error, CommandError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno))
        cause = f"{type(error).__name__}: {error.msg}"
    files = {str(file) for file in handler_files(folder)}
    places = [f"{Path(f).relative_to(folder)}, line {line}" for f, line in frames if f in files]
    return mask(f"{places[-1] if places else 'Cannot load the handlers'}: {cause}")
