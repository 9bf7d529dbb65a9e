"""The check of an address, as a function. Nothing here makes a connection."""

import socket

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from rules_engine.errors import Refusal
from tables.webhooks import addresses

OWN = ["127.0.0.1", "127.9.9.9", "10.1.2.3", "172.16.0.1", "192.168.1.20"]
OWN += ["[::1]", "[fd12::1]", "[::ffff:10.1.2.3]", "[::ffff:7f00:1]"]
SPELT = ["2130706433", "0x7f000001", "0177.0.0.1", "127.1", "0xa.1.2.3", "①②⑦.0.0.1"]
NEVER_OWN = ["169.254.1.1", "0.0.0.0", "0", "100.64.0.1", "192.0.0.100", "192.0.2.1", "198.18.0.1", "224.0.0.1"]
NEVER_OWN += ["240.0.0.1", "255.255.255.255", "[::]", "[fe80::1]", "[fec0::1]", "[ff02::1]", "[2001:db8::1]"]
NEVER_OWN += ["[::ffff:169.254.1.1]", "[::10.1.2.3]", "[::ffff:0:10.1.2.3]", "[64:ff9b::10.1.2.3]", "[64:ff9b:1::1]"]
NEVER_OWN += ["[2002:a01:203::1]", "[2001:0:a01:203::1]", "[2a00::5efe:10.1.2.3]"]
PUBLIC = ["93.184.216.34", "[2a00:1::1]", "[::ffff:93.184.216.34]", "[64:ff9b::93.184.216.34]"]


@pytest.fixture(autouse=True)
def _no_connection(monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("The check connected."))


@pytest.fixture
def passing(settings, monkeypatch):
    def of(hosts, *, hosted=True, setting=""):
        monkeypatch.setenv("FLOORCALL_WEBHOOK_NETWORKS", setting)
        settings.WEBHOOK_NETWORKS = environment.webhook_networks(hosted=hosted)
        return [host for host in hosts if passes(host)]

    def passes(host):
        try:
            return addresses.permitted(addresses.read(f"https://{host}/hook"))
        except Refusal as refusal:
            assert "not on the public internet" in refusal.message, host
            return False

    return of


def test_a_hosted_server_calls_only_the_public_internet(passing):
    assert passing(OWN + SPELT + NEVER_OWN + PUBLIC) == PUBLIC


def test_a_laptop_calls_its_own_network_too_but_nothing_link_local(passing):
    assert passing(OWN + SPELT + NEVER_OWN + PUBLIC, hosted=False) == OWN + SPELT + PUBLIC
    assert passing(OWN + PUBLIC, hosted=False, setting="none") == PUBLIC


def test_the_operator_allows_networks_or_all(passing):
    assert passing(OWN + NEVER_OWN, setting="10.1.0.0/16, fd12::/16") == ["10.1.2.3", "[fd12::1]", "[::ffff:10.1.2.3]"]
    assert passing(OWN + NEVER_OWN, setting="All") == OWN + NEVER_OWN
    with pytest.raises(ImproperlyConfigured, match="FLOORCALL_WEBHOOK_NETWORKS must be"):
        passing([], setting="the office")


def test_a_name_is_judged_by_its_addresses_and_only_those_that_pass_are_given(passing, names):
    names |= {"inside.example": ["10.1.2.3", "fe80::1%eth0"], "both.example": ["10.1.2.3", "93.184.216.34"]}
    assert passing(["inside.example", "both.example"]) == ["both.example"]
    assert list(map(str, addresses.permitted(addresses.read("http://both.example")))) == ["93.184.216.34"]
    with pytest.raises(Refusal, match="could not be found"):
        addresses.permitted(addresses.read("http://unknown.example"))


@pytest.mark.parametrize(
    ("address", "words"),
    [
        *((one, "must start with") for one in ("ftp://a.example/", "file:///a", "a.example/hook", "//a.example")),
        *((one, "name and password") for one in ("https://u:p@a.example/", "https://a.example\\@b.example/")),
        *((one, "must look like") for one in ("http://", "http://[::1", "http://a.example:0", "http://a:99999")),
        *((one, "must look like") for one in ("http://a.example/a b", "http://a.example/\r\nA:1", "http://a..b/")),
        ("http://[fe80::1%25eth0]/", "must look like"),
        ("http://a.example/" + "a" * 2_000, "at most 2,000"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_what_is_no_plain_web_address_is_refused(address, words):
    with pytest.raises(Refusal, match=words):
        addresses.read(address)


def test_an_address_is_read_into_ascii():
    target = addresses.read("HTTPS://Café.example:8443/é%20a?b=1#c")
    assert (target.authority, target.path) == ("xn--caf-dma.example:8443", "/%C3%A9%20a?b=1")
    assert addresses.read("http://[::1]:80").authority == "[::1]"
