from claimcheck.linking.weights import Weights, chances
from tests.accuracy.fitting import Example, fit


def test_chances_are_those_of_the_examples():
    examples = [
        Example(f"repo {number % 8}", [["named"], ["nearby"]], [0] if number % 5 else [], not number % 5)
        for number in range(400)
    ]
    fitted = Weights(fit(examples, penalty=0.1).items(), {})
    named, nearby = chances([fitted.score(["named"]), fitted.score(["nearby"])])
    assert 0.78 < named < 0.82
    assert nearby < 0.01


def test_one_repositorys_habit_gets_no_weight():
    examples = [Example("alone", [["habit"]], [0], False)] * 50
    examples += [Example(f"repo {number}", [["common"]], [0], False) for number in range(8)]
    assert set(fit(examples)) == {"common"}
