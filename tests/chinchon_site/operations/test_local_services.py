import socket

from chinchon_site.operations.local_services import free_port


def test_no_port_is_given_twice():
    # Left to chance, several of 500 would repeat.
    assert len({free_port() for _ in range(500)}) == 500


def test_a_server_can_listen_on_the_port():
    port = free_port()
    with socket.create_server(("127.0.0.1", port)) as server:
        assert server.getsockname()[1] == port
