import pytest

from tests.support.running import Server


@pytest.fixture
def serve(tmp_path, new_database):
    """Starts servers that share one database, each with a data folder of its own if it can."""
    database, servers = new_database(), []

    def serve(**options):
        folder = tmp_path / (f"machine{len(servers)}" if database else "data")
        servers.append(Server(folder, database, **options))
        return servers[-1].start()

    yield serve
    for server in servers:
        server.stop()
