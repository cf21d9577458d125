"""HTTP with a limit on a request's head, which httptools would buffer without end."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.limits import MAX_HEAD_BYTES


class BoundedHttp(HttpToolsProtocol):
    #: None while no head is half read.
    _head_bytes: int | None = None

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.send_400_response(f"The headers are larger than {MAX_HEAD_BYTES} bytes")
