import pytest

from tests.bench.figures import Figure, Report, percentile, schedule, typical


def test_a_percentile_is_the_sample_at_its_rank():
    assert percentile(range(100, 0, -1), 95) == 95
    assert percentile(range(1, 21), 95) == 19
    assert percentile([3, 900, 1], 95) == 900
    assert percentile([3, 900, 1], 50) == 3
    assert percentile([], 95) is None


def test_the_typical_cost_counts_a_rare_kind_and_not_a_stray_sample():
    assert typical({"bet": [10] * 8 + [5_000], "deal": [110], "end": []}) == 20


def test_a_schedule_is_fixed_and_stays_inside_its_run():
    assert schedule(2, 7, 0.25) == [0.5, 2.5, 4.5, 6.5]
    assert schedule(2, 6, 0) == [0, 2, 4]
    assert schedule(8, 3, 0.5) == []


@pytest.mark.parametrize(
    ("value", "target", "met"),
    [
        (100, {"most": 100}, True),
        (100.1, {"most": 100}, False),
        (None, {"most": 100}, False),
        (110, {"exactly": 110}, True),
        (109, {"exactly": 110}, False),
        (1, {"exactly": 0}, False),
        (5, {}, None),
    ],
)
def test_a_target_is_met_only_by_a_measured_figure(value, target, met):
    assert Figure("key", "What", value, **target).met is met


def test_a_figure_takes_the_target_of_its_key():
    report = Report(targets={"held": 2})
    report.add("held", "Held to a target", 3, "x")
    report.add("told", "Only reported", 3, "x")
    assert [figure.met for figure in report.figures] == [False, None]


def test_a_report_counts_errors_and_names_what_missed_or_did_not_run():
    report = Report(not_run={"festival": "needs Redis"})
    report.add("ratio", "A ratio", 4.567, "x", 4, note="9 ms against 2 ms")
    report.add("p95", "A wait", 1234.4, "ms", 2_000)
    report.error("Lost.", 2)
    report.error("Lost.")
    report.error("Dropped.", 0)
    found, table = report.as_json(), report.as_markdown()
    assert (found["ratio"], found["missed"]) == (4.567, ["ratio"])
    assert (found["errors"], found["errors_by_cause"]) == (3, {"Lost.": 3})
    assert "| A ratio | 4.57x | at most 4x | **no** | 9 ms against 2 ms |" in table
    assert "| A wait | 1,234 ms | at most 2,000 ms | yes |  |" in table
    assert "| Errors | 3 | exactly 0 | **no** |  |" in table
    assert "Not measured: festival (needs Redis)." in table
