"""What sockets and streams are sent."""

from app.transport.wire import Wire


class Frame(Wire, tag_field="type"):
    """Each kind names its `tag`, which is sent as `type`."""
