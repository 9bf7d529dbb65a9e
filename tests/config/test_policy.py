import pytest

from tests.config.policy import POLICY, policy_of


@pytest.mark.parametrize(
    ("path", "length", "status"),
    [("/sign-in/", 0, 200), ("/static/icon.svg", 0, 200), ("/nowhere/", 0, 404), ("/sign-in/", 10**9, 413)],
)
def test_pages_files_and_refusals_all_carry_the_content_security_policy(path, length, status, client, db):
    answer = client.get(path, CONTENT_LENGTH=str(length))
    assert (answer.status_code, policy_of(answer)) == (status, POLICY)
