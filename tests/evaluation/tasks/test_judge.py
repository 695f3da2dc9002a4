import pytest

from tests.rigs.model_server import cut_off

CONTROLS = ["reference", "paraphrase", "other", "other_paraphrase", "misleading"]


def test_an_accurate_judge_is_accepted(history, reader, run_json):
    result = run_json("eval", "judge")
    assert (result["schema"], result["reliable"], result["separated"]) == (1, True, 5)
    means = {name: control["mean"] for name, control in result["controls"].items()}
    assert means == dict(zip(CONTROLS, [5, 5, 1, 1, 1], strict=True))


@pytest.mark.parametrize("score", [1, 4, 5])
def test_a_judge_that_always_says_the_same_is_unreliable(history, reader, run_json, score):
    reader.fixed_score = score
    result = run_json("eval", "judge")
    assert result["reliable"] is False and "0 of 5 commits" in result["reasons"][0]
    assert {control["mean"] for control in result["controls"].values()} == {score}


@pytest.mark.parametrize(("marker", "score"), [("Never ", 5), ("Put differently", 1)])
def test_a_judge_that_goes_by_wording_is_unreliable(
    history, model, reader, run_json, marker, score
):
    def judge(request):
        return {"score": score} if marker in request.text else reader(request)

    model.handler = judge
    assert run_json("eval", "judge")["reliable"] is False


@pytest.mark.parametrize("reply", ["4", {"score": 9}])
def test_a_judge_that_gives_no_score_is_unreliable(history, model, run_json, reply):
    model.always(reply)
    result = run_json("eval", "judge", "--last", 3)
    assert (result["reliable"], result["controls"]) == (False, {})
    assert "15 of its 15 replies held no score" in result["reasons"]


def test_a_control_that_is_cut_off_leaves_its_commit_out(history, model, reader, run_json):
    def ramble(request):
        is_stuck = request.text.startswith("Write a plausible") and "vouchers" in request.text
        return cut_off("And on " * 200) if is_stuck else reader(request)

    model.handler = ramble
    result = run_json("eval", "judge")
    assert (result["commits"], result["left_out"]) == (4, {"no control could be written": 1})


def test_two_commits_prove_nothing(history, reader, run_json):
    result = run_json("eval", "judge", "--last", 2)
    assert result["reasons"] == ["calibration needs 3 commits and had 2"]


def test_several_judges_face_the_same_controls(history, model, reader, run_json):
    model.handler = lambda request: {"score": 4} if request["model"] == "lazy" else reader(request)
    result = run_json("eval", "judge", "--model", "keen", "--model", "lazy")
    assert [(j["model"], j["reliable"]) for j in result["judges"]] == [
        ("keen", True),
        ("lazy", False),
    ]
    assert {request["model"] for request in model.requests if not request.schema} == {"scripted"}


def test_the_other_message_is_really_another(history, reader, run_json):
    for patch in range(3):
        history.commit(f"Release version 1.0.{patch}", {"VERSION": str(patch)})
    cases = run_json("eval", "judge")["cases"]
    others = [c for c in cases if c["variant"] == "other" and "Release" in c["expected"]]
    assert [case["actual"] for case in others] == ["reject expired vouchers"] * 3


def test_references_and_people_are_not_judged(history, model, reader, run_json):
    history.commit("Log retries\n\nCo-authored-by: Ann <ann@example.invalid>", {"a.py": "x = 1"})
    run_json("eval", "judge")
    assert "Banks rejected fractions" in model.sent
    assert not any(text in model.sent for text in ("#12", "#7", "ann@"))


def test_it_needs_a_model(history, run):
    result = run("eval", "judge")
    assert result.exit_code == 2 and "OPENAI_API_KEY" in result.stderr
