import pytest

from assay.engine.stack import in_one_block

resource = pytest.importorskip("resource")


def descend(depth):
    return depth and descend(depth - 1)


def test_going_up_and_down_asks_the_system_for_no_new_memory():
    def page_faults():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for _ in range(1_000):
            descend(600)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert in_one_block(page_faults) < 500
