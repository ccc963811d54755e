"""A write wakes its watchers at once. The streams here are never started, so nothing polls."""

import asyncio

from scorekeeper.server.streams import Streams
from scorekeeper.web.routing import Stamp, StreamSource


def test_a_write_sends_the_new_stamp_and_a_replaced_link_ends_its_stream():
    stamps = {7: Stamp("1", ("link",))}
    source = StreamSource(lambda secret: 7, lambda ids: dict(stamps))

    async def follow():
        streams, sent = Streams(), asyncio.Queue()
        never = asyncio.Event().wait
        serving = asyncio.create_task(streams.serve(source, {"secret": "link"}, never, sent.put))
        assert (await sent.get())["status"] == 200
        bodies = [(await sent.get())["body"]]
        for stamps[7] in (Stamp("2", ("link",)), Stamp("3", ("another link",))):
            await streams.wake(source, [7])
            bodies.append((await sent.get()).get("body"))
        await serving
        return bodies

    assert asyncio.run(asyncio.wait_for(follow(), 10)) == [b"data: 1\n\n", b"data: 2\n\n", None]
