"""The product's settings, in a process that waits for sockets as Windows does: by `select`, for at most 512."""

import select
import selectors

from config.settings import *  # noqa: F403


class WindowsSelector(selectors.SelectSelector):
    def _select(self, reading, writing, failing, timeout=None):
        if max(len(reading), len(writing)) > 512:
            raise ValueError("too many file descriptors in select()")
        return select.select(reading, writing, failing, timeout)


selectors.SelectSelector = selectors.DefaultSelector = WindowsSelector
