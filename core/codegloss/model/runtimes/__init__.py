"""What runs a network: ONNX Runtime on a CPU, PyTorch on a GPU."""
