"""The server as a process: its streams, its log and its end."""

import ctypes
import gc
import logging
import os
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from codegloss.errors import CodeglossError
from codegloss.model import model_for
from codegloss.model.devices import may_use_gpu
from codegloss.workspace.project import Project

_WATCH_SECONDS = 3
_M_ARENA_MAX = -8


def serve(verbose: bool = False) -> NoReturn:
    # Only the protocol may write to the real stdout; a library's stray print goes to the log.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    # pygls logs whole messages, even with its errors, and those hold the user's code.
    logging.getLogger("pygls").setLevel(logging.DEBUG if verbose else logging.CRITICAL)

    _use_one_heap()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's idle threads spin at start
    sys.setswitchinterval(0.001)  # how long a keystroke may wait for the GIL
    gc.disable()  # these imports make many objects and no garbage
    with suppress(CodeglossError, OSError):  # told to the user when the model is needed
        _preload_model()
    from codegloss_server.handlers import create_session

    session = create_session(on_client=_exit_with)
    gc.freeze()
    gc.enable()
    session.start_io(sys.stdin.buffer, replies)
    # The server writes no files, so there is no reason to wait for the worker.
    os._exit(0 if session.protocol._shutdown else 1)


def _use_one_heap() -> None:
    """With glibc's heap for each thread, what one thread frees is lost to the others: 25 MB."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


def _preload_model() -> None:
    """Load the likeliest model while pygls is imported: ONNX Runtime lets go of the GIL.

    A GPU is left alone until the editor has said whether it may be used.
    """
    project = Project.of(Path.cwd())
    if may_use_gpu(project.settings.device):
        return
    # Imports need the GIL, so in the thread they would end no sooner than those of pygls.
    for module in ("engine", "runtimes.onnx"):
        import_module(f"codegloss.model.{module}")

    def load() -> None:
        with suppress(CodeglossError, OSError):
            model_for(project)

    threading.Thread(target=load, daemon=True).start()


def _exit_with(client: int) -> None:
    """The end of stdin usually tells of a dead client, but not if its child keeps the pipe open."""

    def watch() -> None:
        while _is_alive(client):
            time.sleep(_WATCH_SECONDS)
        os._exit(1)

    # On Windows `os.kill` would kill; in a container the client is not among our processes.
    if os.name == "posix" and _is_alive(client):
        threading.Thread(target=watch, daemon=True).start()


def _is_alive(process: int) -> bool:
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True
