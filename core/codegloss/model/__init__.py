"""Load a model and ask it questions. Importing this loads no numerical library."""

import os

from codegloss.model.answering import Model
from codegloss.model.loading import load_model, model_folder_for, model_for

__all__ = ["Model", "load_model", "model_folder_for", "model_for"]

# Otherwise importing ONNX Runtime makes a device id and starts to upload events to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
