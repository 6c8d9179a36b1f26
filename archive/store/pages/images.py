"""Checking that a scan is a whole image."""

import io

from archive.records.model import MAX_BYTES
from archive.store.errors import Invalid

# Checking a PNG takes no memory, and a JPEG is decoded at an eighth of its size.
MAX_PIXELS = 80_000_000


def checked_media_type(data: bytes) -> str:
    # Only this needs Pillow, which is slow to load.
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile

    is_png = data.startswith(b"\x89PNG\r\n\x1a\n")
    if not is_png and not data.startswith(b"\xff\xd8\xff"):
        raise Invalid("A scan must be a JPEG or PNG image.")
    if len(data) > MAX_BYTES:
        raise Invalid(f"The scan is over the limit of {MAX_BYTES >> 20} MB.")
    try:
        with (PngImageFile if is_png else JpegImageFile)(io.BytesIO(data)) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Invalid(f"The scan has over {MAX_PIXELS // 10**6} million pixels.")
            if is_png:
                image.verify()
            else:
                image.draft("L", (1, 1))
                image.load()
    except (OSError, SyntaxError, ValueError, IndexError) as error:
        raise Invalid("That image is damaged or cut short. Save or download it again.") from error
    return "image/png" if is_png else "image/jpeg"
