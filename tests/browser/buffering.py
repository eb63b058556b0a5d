"""A proxy on loopback that, like a quick tunnel, passes a response on only once it is complete."""

import select
import socket
import socketserver
from contextlib import contextmanager, suppress
from threading import Thread


@contextmanager
def buffering_proxy(port):
    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            is_held = False
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                while True:
                    for source in select.select([self.request, server], [], [])[0]:
                        if not (data := source.recv(65_536)):
                            return
                        is_held |= source is server and b"content-type: text/event-stream" in data
                        if source is self.request:
                            server.sendall(data)
                        elif not is_held:  # a page's stream never ends, so none of it is ever passed on
                            self.request.sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_address[1]}"
        proxy.shutdown()
