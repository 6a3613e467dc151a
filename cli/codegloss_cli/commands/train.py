"""`codegloss train`: train a model on a corpus."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from codegloss.model.extras import require_extra
from codegloss.workspace.settings import DEVICES
from codegloss_cli.output import DONE, complain, with_progress
from codegloss_train.recipes import RECIPES, recipe_named

if TYPE_CHECKING:
    from codegloss_train.run import Sample
    from codegloss_train.training.loop import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("recipe", choices=RECIPES, metavar="RECIPE", help=", ".join(RECIPES))
    add("--corpus", type=Path, required=True, metavar="DIR", help="from `codegloss corpus`")
    add("--out", type=Path, required=True, metavar="DIR", help="the model's folder; a run resumes")
    add(
        "--size", default="small", help="tiny, small (the default) or paper; for TPTrans also large"
    )
    add("--steps", metavar="N", help="how many updates to make")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="change an option")
    add("--device", choices=DEVICES, default="auto", help="where to train (default: auto)")
    add("--mixed-precision", action=switch, help="default: where the hardware has bfloat16")
    add("--compile", action=switch, help="use torch.compile (default: on a CUDA GPU)")
    add("--checkpoint-seconds", type=float, default=120, metavar="S", help="default: 120")


def run(args: argparse.Namespace) -> int:
    recipe = recipe_named(args.recipe)
    require_extra("matplotlib")
    from codegloss_train.corpus import Corpus
    from codegloss_train.run import start_run
    from codegloss_train.training.loop import Speed
    from codegloss_train.training.processes import join_processes

    pairs = (option.partition("=") for option in args.set)
    options = {key.replace("-", "_"): value for key, _, value in pairs}
    options |= {"steps": args.steps} if args.steps is not None else {}
    corpus, speed = Corpus(args.corpus), Speed(args.mixed_precision, args.compile)
    with (
        join_processes(args.device) as processes,
        start_run(
            recipe, args.size, options, corpus, args.out, processes, speed, args.checkpoint_seconds
        ) as training,
    ):
        done, steps = training.loop.step, training.recipe.plan.steps
        if processes.leads:
            weights = sum(weight.numel() for weight in training.recipe.network.parameters())
            resumed = f", resuming after step {done}" if done else ""
            complain(f"{recipe.name}: {weights / 1e6:.1f} M weights on {processes.device}{resumed}")
        for news in with_progress(training.steps(), (steps - done) * processes.leads, "training"):
            if news:
                _show(*news)
        if processes.leads:
            print(f"saved {args.out}; use it with --model")
    return DONE


def _show(report: "Report", samples: "list[Sample]") -> None:
    dev = "" if report.dev_loss is None else f", dev loss {report.dev_loss:.3f}"
    speed = f"{report.tokens_per_second:,.0f} tokens/s"
    print(f"step {report.step}: loss {report.train_loss:.3f}{dev}, {speed}")
    for sample in samples:
        print(f"    {sample.written}  ->  {sample.suggested}", flush=True)
