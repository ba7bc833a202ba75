"""The process that the editor starts. It loads no native parser or model, so it answers at once and does not crash.

It checks each message, keeps the documents' texts, and leaves the work to a child process that it can replace.
"""
