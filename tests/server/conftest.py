import pytest

from tests.support.running import Server


@pytest.fixture
def serve(new_data_folder, new_database):
    """Starts servers that share one database.

    On PostgreSQL each has its own data folder, as it would on a machine of its own.
    """
    database, shared_folder, servers = new_database(), new_data_folder(), []

    def serve(**options):
        folder = new_data_folder() if database else shared_folder
        servers.append(Server(folder, database, **options))
        return servers[-1].start()

    yield serve
    for server in servers:
        server.stop()
