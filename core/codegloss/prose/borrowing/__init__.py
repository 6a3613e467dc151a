"""The writer that reuses what people wrote about related functions."""
