"""Loss curves as a picture."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure

from codegloss_train.training.loop import Report


def plot_losses(reports: Sequence[Report], title: str, file: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes, steps = figure.subplots(), [report.step for report in reports]
    axes.plot(steps, [report.train_loss for report in reports], ".-", label="train")
    if held_out := [(r.step, r.dev_loss) for r in reports if r.dev_loss is not None]:
        axes.plot(*zip(*held_out, strict=True), ".-", label="dev")
    axes.set(title=title, xlabel="step", ylabel="nats for each token of an answer")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(file, dpi=120)
