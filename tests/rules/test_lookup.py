from rules.orthodox.cells import Lookup


def test_a_lookup_asks_once_for_each_answer_and_keeps_to_its_limit():
    asked = []
    doubles = Lookup(lambda number: asked.append(number) or 2 * number, limit=3)
    assert [doubles[number] for number in (1, 2, 1, 3, 4, 4)] == [2, 4, 2, 6, 8, 8]
    assert asked == [1, 2, 3, 4]
    assert len(doubles) <= 3
