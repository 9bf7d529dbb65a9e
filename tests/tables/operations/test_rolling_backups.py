from datetime import timedelta

import pytest
from django.db import connection

from tables.operations.backups import rolling, take
from tests.factories import Night

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def night(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    if connection.vendor != "sqlite":  # a server there takes none, but the choice of what to keep is the same
        monkeypatch.setattr(take.rows, "export", lambda file: file.touch())
        monkeypatch.setattr(rolling, "_size", lambda: 0)
    return Night()


def kept():
    return sorted(file.name for file in take.folder().glob("*"))


def test_one_is_taken_every_five_minutes_while_anything_changes(night):
    counts = []
    for minutes, changes in ((0, False), (4, True), (1, False), (10, False), (0, True)):
        night.wait(minutes=minutes)
        if changes:
            night.add()
        rolling.take_if_due(night.now)
        counts.append(len(kept()))
    assert counts == [1, 1, 2, 2, 3]


def test_the_last_hour_is_kept_with_the_last_of_each_day_and_no_other_kind_is_deleted(night):
    take.new_name("before-migrating", night.now - timedelta(days=99), ".zip").touch()
    for days in range(1, 21):
        for minutes in (0, 5):
            take.new_name("rolling", night.now - timedelta(days=days, minutes=minutes), ".zip").touch()
    for minutes in range(5, 100, 5):
        take.new_name("rolling", night.now - timedelta(minutes=minutes), ".zip").touch()
    rolling.take_if_due(night.now)

    today = [name for name in kept() if "20270305" in name]
    assert (len(today), today[-1]) == (12, "rolling-20270305-190000Z.zip")
    earlier = [name for name in kept() if name not in today]
    assert (len(earlier), earlier[0][:16]) == (1 + 13, "before-migrating")
    assert all(name.endswith("190000Z.zip") for name in earlier)


def test_none_is_taken_on_a_disk_that_is_nearly_full(night, monkeypatch, caplog):
    monkeypatch.setattr(rolling, "SPARE_BYTES", 10**18)
    rolling.take_if_due(night.now)
    assert (kept(), "nearly full" in caplog.text) == ([], True)


def test_after_a_wrong_date_is_put_right_the_newest_sort_last_and_twelve_are_kept(night):
    today = night.now
    for start, count in ((today + timedelta(days=365), 13), (today, 14)):
        night.now = start
        for _ in range(count):
            night.wait(minutes=5)
            night.add()
            rolling.take_if_due(night.now)
    assert [name[:12] for name in kept()] == ["misdated-202"] * 12 + ["rolling-2027"] * 12
    assert kept()[-1] == "rolling-20270305-201000Z.zip"
