import gzip

from tests.processes import ROOT, Server
from tests.stored.make import DATABASE


def released():
    """A server, not yet started, whose data is as 0.1.0 stored it."""
    server = Server()
    stored = ROOT / "tests" / "stored" / "0.1.0" / f"{DATABASE}.gz"
    (server.data_dir / DATABASE).write_bytes(gzip.decompress(stored.read_bytes()))
    return server
