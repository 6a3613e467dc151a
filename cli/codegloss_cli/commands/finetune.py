"""`codegloss finetune`: tune the bundled model to a project."""

import argparse
import os
import shutil
from pathlib import Path

from codegloss.errors import ModelError, blaming
from codegloss.model.extras import require_extra
from codegloss.model.tuned import tuned_folder
from codegloss.workspace.project import Project, find_root
from codegloss.workspace.settings import DEVICES
from codegloss_cli.arguments import positive
from codegloss_cli.output import DONE, complain, with_progress
from codegloss_cli.targets import require_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="the project's code")
    add("--steps", type=positive, metavar="N", help="default: from the number of functions")
    add("--device", choices=DEVICES, help="where to train (default: auto)")
    add("--remove", action="store_true", help="remove the project's tuned model instead")


def run(args: argparse.Namespace) -> int:
    if not args.remove or os.path.islink(args.folder):  # a deleted project's model can be removed
        require_folder(args.folder)
    marked = find_root(args.folder)
    root = (marked or args.folder).resolve()
    if args.remove:
        return _remove(root)
    require_extra("torch", "onnx", "onnxscript", "nltk")
    import torch

    from codegloss.model.devices import choose_gpu
    from codegloss_train.finetune import finetune
    from codegloss_train.training.processes import TrainingProcesses

    settings = Project.of(args.folder, root, {"device": args.device}).settings
    processes = TrainingProcesses(torch.device(choose_gpu(settings.device) or "cpu"))
    complain(f"tuning on {processes.device}; this takes minutes")
    trained_on, before, after, kept_in = finetune(
        args.folder, root, processes, with_progress, args.steps
    )
    print(f"learned from {trained_on:,} functions; on held-out files, before and after:")
    print(f"  name F1       {before.f1:5.1f} -> {after.f1:5.1f}  ({after.names} functions)")
    if after.summaries:
        change = f"{before.bleu:5.1f} -> {after.bleu:5.1f}"
        print(f"  summary BLEU  {change}  ({after.summaries} functions)")
    if not kept_in:
        print("not better, so nothing was changed")
        return DONE
    print(f"kept in {kept_in}\nit now serves {root}; --remove undoes that")
    if settings.model:
        complain("your 'model' setting takes precedence over it")
    if not marked:
        complain(f"{root} has no .git or codegloss.toml, so run codegloss there or give --root")
    return DONE


def _remove(root: Path) -> int:
    folder = tuned_folder(root)
    if not folder.exists():
        print(f"{root} has no tuned model")
        return DONE
    with blaming(folder, ModelError):
        (folder / "config.json").unlink(missing_ok=True)  # first, since it makes the folder a model
        shutil.rmtree(folder)
    print(f"removed the model tuned to {root}")
    return DONE
