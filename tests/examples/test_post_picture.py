import runpy
from pathlib import Path

import httpx

from scorpion import Game

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "post_picture.py"


def test_it_uploads_the_table_as_a_png():
    uploads = []

    def chat(request):
        uploads.append(request.read())
        return httpx.Response(204)

    with httpx.Client(transport=httpx.MockTransport(chat)) as client:
        runpy.run_path(str(EXAMPLE))["post_picture"](client, "https://chat.example/hook", Game(5))
    (upload,) = uploads
    assert b"Content-Type: image/png\r\n\r\n\x89PNG" in upload
