import operator
import os
from itertools import count, islice

import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.runs.executor import open_executor


@pytest.mark.parametrize("workers", [1, 2])
def test_results_come_in_order_and_items_are_drawn_as_needed(workers):
    items = count()
    with open_executor(workers) as executor:
        assert list(islice(executor.map(operator.mul, items, 3), 20)) == list(range(0, 60, 3))
    assert next(items) < 30


def test_a_dead_worker_process_gives_a_clear_error():
    with open_executor(2) as executor, pytest.raises(TempbootError, match="worker process died"):
        list(executor.map(os._exit, [1]))
