"""Exports a site, reads it, and serves it as a plain file host does."""

import gzip
import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest import mock

from tabletop.cli import main
from tabletop.exporting import policies


def export(folder, *words, training=policies.AMOUNTS):
    with mock.patch.object(policies, "AMOUNTS", training):
        assert main(["export", *map(str, words), "--out", str(folder)]) == 0
    return folder


def parts_of(site):
    [folder] = site.glob("tabletop-*")
    return folder


def described(site):
    return json.loads((parts_of(site) / "site.json").read_text())


def unpacked(path):
    index, _, content = gzip.decompress(path.read_bytes()).partition(b"\n")
    files, at = {}, 0
    for name, size in json.loads(index):
        files[name], at = content[at : at + size], at + size
    return files


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if any(word in self.path for word in self.server.refused):
            return self.send_error(503)
        super().do_GET()

    def copyfile(self, source, output):
        while part := source.read(1 << 18):
            output.write(part)
            self.server.sent += len(part)
            time.sleep(self.server.seconds_a_part)

    def log_message(self, *words):
        pass


class FileHost(ThreadingHTTPServer):
    """It sends no special header, and compresses nothing."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.asked, self.refused, self.sent, self.seconds_a_part = [], [], 0, 0
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, request, address):
        """A browser may leave in the middle of a file."""

    def stop(self):
        self.shutdown()
        self.server_close()
