"""Turns checkpoints into int8 ONNX models, checked against PyTorch."""
