"""Servers on loopback in place of those that the manual's commands would reach elsewhere."""

import json
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TILES = "\n".join(f"Copernicus_DSM_COG_10_N{lat}_00_E011_00_DEM" for lat in (49, 50))
PLACES = json.dumps([{"display_name": "Neudrossenfeld", "lat": "50.018", "lon": "11.501"}])
FEATURES = """<?xml version="1.0" encoding="UTF-8"?>
<osm version="0.6">
<node id="1" lat="50.018" lon="11.501"><tag k="place" v="village"/><tag k="name" v="Neudrossenfeld"/></node>
<node id="2" lat="50.0" lon="11.53"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="primary"/></way>
</osm>
"""
CLUSTER = """
import sys
from distributed import LocalCluster

with LocalCluster(
    n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None,
    scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}, worker_dashboard_address="127.0.0.1:0",
) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""


@contextmanager
def map_services(elevation: Path) -> Iterator[dict[str, str]]:
    """Gives the variables that send `terrain fetch` here. Every tile is the GeoTIFF `elevation`."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path.endswith(".tif"):
                self.answer(elevation.read_bytes())
            else:
                self.answer((TILES if self.path.endswith("tileList.txt") else PLACES).encode())

        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            self.answer(FEATURES.encode())

        def answer(self, body: bytes) -> None:
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            url = f"http://127.0.0.1:{server.server_port}"
            yield {
                f"DEFILADE_{name}_URL": f"{url}/{name}"
                for name in ("DEM_30", "DEM_90", "OVERPASS", "NOMINATIM")
            }
        finally:
            server.shutdown()


@contextmanager
def dask_cluster(python: str) -> Iterator[str]:
    """Gives the address of a scheduler with one worker."""
    pipe = subprocess.PIPE
    with subprocess.Popen([python, "-c", CLUSTER], stdin=pipe, stdout=pipe, text=True) as cluster:
        assert cluster.stdout
        address = cluster.stdout.readline().strip()
        assert address, f"{python} cannot start a Dask cluster"
        yield address
