"""Loads xlwings' own Windows or macOS module over a fake, and makes it the active engine."""

import atexit
import ctypes
import importlib.util
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import xlwings

from tests.support.excel import macos, windows
from tests.support.excel.application import Application, RefusedError
from xlmaze.hosts.excel import habits, platform

WINDOWS_MODULES = (
    "pywintypes win32api win32con pythoncom win32com win32com.client win32gui win32process "
    "win32timezone xlwings._win32patch"
)
MACOS_MODULES = "aem appscript appscript.reference osax psutil"


def _load(name, stubs):
    """A private copy, so that a real xlwings on this computer stays as it is."""
    spec = importlib.util.spec_from_file_location(
        f"xlwings.{name}", Path(xlwings.__file__).with_name(f"{name}.py")
    )
    module = importlib.util.module_from_spec(spec)
    with (
        mock.patch.dict(sys.modules, stubs),
        mock.patch.multiple(
            ctypes, create=True, windll=mock.Mock(), oledll=mock.Mock(), PyDLL=mock.MagicMock()
        ),
        mock.patch.object(atexit, "register", lambda function: function),
    ):
        spec.loader.exec_module(module)
    return module


def _windows(excel, monkeypatch):
    stubs = {name: mock.MagicMock() for name in WINDOWS_MODULES.split()}
    stubs["pythoncom"].__file__ = __file__
    stubs["pywintypes"].com_error, stubs["pywintypes"].TimeType = RefusedError, type("Time", (), {})
    stubs["win32process"].GetWindowThreadProcessId = lambda _: (1, 7)
    stubs["win32con"] = mock.MagicMock(
        MB_OK=0, MB_YESNO=4, MB_ICONINFORMATION=64, MB_ICONWARNING=48
    )
    codes = {"ok": 1, "yes": 6, "no": 7}
    stubs["win32api"].MessageBox = lambda _, text, __, style: codes[
        excel.alert(text, 1 + (style == 4))
    ]
    module = _load("_xlwindows", stubs)
    module.CDispatch = module.CoClassBaseClass = module.DispatchBaseClass = type("Unused", (), {})
    module.get_excel_hwnds = lambda: [7]
    module.get_xl_app_from_hwnd = lambda _: module.COMRetryObjectWrapper(windows.App(excel))
    return module


def _macos(excel, monkeypatch):
    stubs = {name: mock.MagicMock() for name in MACOS_MODULES.split()}
    appscript = stubs["appscript"]
    appscript.k, appscript.mactypes.Alias = (
        macos.Keywords(),
        lambda path: SimpleNamespace(hfspath=path.replace("/", ":")),
    )
    appscript.app = lambda name=None, **_: mock.MagicMock() if name else macos.App(excel)
    stubs["appscript.reference"].CommandError = RefusedError

    def alert(_, message, buttons, as_):
        return {
            "button_returned": excel.alert(
                message, len(buttons) if isinstance(buttons, list) else 1
            )
        }

    stubs["osax"].OSAX.return_value.display_alert = alert
    module = _load("_xlmac", stubs)
    module.subprocess = SimpleNamespace(
        check_output=lambda words: b'"pid"=7' if "info" in words else b"Microsoft_Excel"
    )
    monkeypatch.setitem(sys.modules, "appscript", SimpleNamespace(k=macos.StrictKeywords()))
    return module


def start(system, open_document, monkeypatch, folder):
    """An Excel with no book open, in which `folder` holds every temporary file."""
    sandbox = folder / "Library/Containers/com.microsoft.Excel/Data"
    sandbox.mkdir(parents=True)
    excel = Application(open_document, sandbox)
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setattr(tempfile, "tempdir", str(sandbox) if system == "windows" else None)
    monkeypatch.setattr(platform, "is_macos", lambda: system == "macos")
    module = {"windows": _windows, "macos": _macos}[system](excel, monkeypatch)
    monkeypatch.setattr(xlwings.engines, "active", xlwings.Engine(impl=module.engine))
    name = {"windows": "_xlwindows", "macos": "_xlmac"}[system]
    monkeypatch.setattr(xlwings, name, module, raising=False)
    excel.exit_hooks.append(module.cleanup)

    def unregister(hook):
        excel.exit_hooks = [other for other in excel.exit_hooks if other is not hook]

    monkeypatch.setattr(habits, "atexit", SimpleNamespace(unregister=unregister))
    return excel


def call_from(book, system, monkeypatch):
    """Makes `Book.caller()` see what xlwings' macro passes on that system."""
    monkeypatch.setattr(sys, "argv", ["-c", f"--wb={book.name}", "--from_xl=1", "--hwnd=7"])
    pretended = SimpleNamespace(
        argv=sys.argv, platform={"windows": "win32", "macos": "darwin"}[system]
    )
    monkeypatch.setattr(xlwings.main, "sys", pretended)
