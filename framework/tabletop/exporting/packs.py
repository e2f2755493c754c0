"""Many files as one. `page/site/packs.js` of the web plugin reads it.

A pack is gzipped: a line of JSON with each file's name and size, and then their bytes. So it is
small even from a host that compresses nothing, and a browser opens it without starting Python.
"""

import gzip
import json
from collections.abc import Mapping

Files = dict[str, bytes]  # by their paths, with `/` between folders


def pack(files: Mapping[str, bytes]) -> bytes:
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)
