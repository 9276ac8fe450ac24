import threading

from onmark.core.caching import Memo, cached_property


def test_one_instance_never_waits_for_another():
    both_inside = threading.Barrier(2, timeout=20)

    class Seat:
        @cached_property
        def view(self):
            return [both_inside.wait()]

    one, other = Seat(), Seat()
    thread = threading.Thread(target=lambda: other.view)
    thread.start()
    first = one.view
    thread.join()
    assert one.view is first and sorted(first + other.view) == [0, 1]


def test_a_full_memo_starts_afresh():
    memo = Memo(2)
    assert [memo.keep(key, key * 2) for key in "ab"] == ["aa", "bb"] and len(memo) == 2
    assert memo.keep("c", "cc") == "cc" and memo == {"c": "cc"}


def test_a_memo_counts_large_answers_for_more():
    memo = Memo(10)
    for key in "abc":
        memo.keep(key, key, size=5)
    assert list(memo) == ["c"]
