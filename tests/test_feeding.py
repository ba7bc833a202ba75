"""Batches that are made in worker processes."""

import os
import random
from itertools import islice

import pytest
import torch

from sapflow_training.feeding import default_workers, feed

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="workers inherit the task")


def draws(order):
    while True:
        yield [os.getpid(), order.random()]


def test_workers_make_different_batches_and_the_same_ones_again():
    first, again = (list(islice(feed(draws, 3, 2), 6)) for _ in range(2))
    makers = {pid for pid, _ in first}
    assert len(makers) == 2
    assert os.getpid() not in makers
    assert len({draw for _, draw in first}) == 6
    assert [draw for _, draw in first] == [draw for _, draw in again]


def test_a_cpu_makes_its_own_batches():
    workers = default_workers(torch.device("cpu"), 1)
    assert next(feed(draws, 3, workers)) == [os.getpid(), random.Random(3).random()]
