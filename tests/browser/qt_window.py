"""A window of Qt 5.14's browser, which is Chromium 77. It runs apart from the tests, in an environment of its own.

It reads a JSON command from each line of its input, and answers each with a line.
"""

import json
import sys

from PyQt5.QtCore import QSocketNotifier, QUrl
from PyQt5.QtNetwork import QNetworkCookie
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineView
from PyQt5.QtWidgets import QApplication

errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == self.ErrorMessageLevel:
            errors.append(f"{source}:{line}: {message}")


def answer(value=None):
    print(json.dumps({"value": value, "errors": errors}), flush=True)


def loaded(is_whole):
    window.loadFinished.disconnect(loaded)
    answer(is_whole)


def obey():
    match json.loads(sys.stdin.readline() or "null"):
        case ["open", address]:
            window.loadFinished.connect(loaded)
            window.load(QUrl(address))
        case ["cookie", address, name, value]:
            cookies = window.page().profile().cookieStore()
            cookies.deleteAllCookies()
            answer(cookies.setCookie(QNetworkCookie(name.encode(), value.encode()), QUrl(address)))
        case ["resize", width, height]:
            answer(window.resize(width, height))
        case ["evaluate", script]:
            window.page().runJavaScript(script, answer)
        case ["photograph", path]:
            answer(window.grab().save(path))
        case _:
            application.quit()


application = QApplication(["television"])
window = QWebEngineView()
window.setPage(Page(window))
window.show()
commands = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
commands.activated.connect(obey)
application.exec_()
