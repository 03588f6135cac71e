import threading
import time

import uvicorn

from goblin_site.network import listen_on
from tabletop.live.hub import HUB


class Server:
    """The real application in a thread of the test's process, so that both see one database."""

    def __init__(self):
        self.port = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        listener = listen_on("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        config = uvicorn.Config("goblin_site.asgi:application", lifespan="on", ws="none", log_config=None)
        self.uvicorn = uvicorn.Server(config)
        self.thread = threading.Thread(target=self.uvicorn.run, args=[[listener]], daemon=True)
        self.thread.start()
        while not self.uvicorn.started:
            assert self.thread.is_alive(), "the server did not start"
            time.sleep(0.01)

    def stop(self):
        HUB.close()
        self.uvicorn.should_exit = True
        self.thread.join()
