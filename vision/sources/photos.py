"""Still pictures: reading them upright, and packing them as JPEG."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import Image, ImageOps, UnidentifiedImageError

from referee.messages import Message
from vision.sources.base import SourceError, file_error

MAX_PHOTO_BYTES = 50_000_000
MAX_PHOTO_PIXELS = 65_000_000  # Takes a 64-megapixel phone camera.
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif"}

# Pillow would warn on stderr about odd metadata, and about sizes that are refused here anyway.
warnings.filterwarnings("ignore", module=r"PIL\.")
with suppress(ImportError):
    from pillow_heif import register_heif_opener

    register_heif_opener()

# Named, because some of Pillow's other formats are opened by running another program.
_FORMATS = sorted(
    {kind for suffix, kind in Image.registered_extensions().items() if suffix in PHOTO_SUFFIXES}
)
_SAMPLED_DOWN_TO = 0.45  # Of a picture's size. Below this, sampling passes over pixels.
_STRIP_ROWS = 128
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif")


def load_photo(path: str | Path) -> MatLike:
    """Read a picture file as upright BGR. Raises SourceError, which names the file."""
    try:
        with Path(path).open("rb") as file:
            return decode_photo(file.read(MAX_PHOTO_BYTES + 1))
    except OSError as error:
        raise file_error(path, error) from None
    except SourceError as error:
        raise file_error(path, error.message) from None


def decode_photo(data: bytes, max_pixels: int = MAX_PHOTO_PIXELS) -> MatLike:
    """Decode a picture as upright BGR. One that is too large is refused before it is unpacked."""
    with _opened(data, max_pixels) as picture:
        ImageOps.exif_transpose(picture, in_place=True)
        return _bgr(picture)


def decode_frame(jpeg: bytes, max_pixels: int) -> MatLike:
    """As `decode_photo`, for a JPEG. It takes half the time, and lets other threads run meanwhile."""
    with _opened(jpeg, max_pixels):
        if (image := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is None:
            raise EOFError
        return image


@contextmanager
def _opened(data: bytes, max_pixels: int) -> Iterator[Image.Image]:
    """A picture whose header has been read. A decoder's error in the block is raised as SourceError."""
    if len(data) > MAX_PHOTO_BYTES:
        raise SourceError(
            Message(
                "source.picture_too_many_bytes",
                "the picture is over the limit of {megabytes} MB",
                megabytes=MAX_PHOTO_BYTES // 10**6,
            )
        )
    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as picture:
            if picture.width * picture.height > max_pixels:
                raise Image.DecompressionBombError
            yield picture
    except Image.DecompressionBombError:
        raise SourceError(
            Message(
                "source.picture_too_many_pixels",
                "the picture is over the limit of {megapixels:g} megapixels",
                megapixels=max_pixels / 1e6,
            )
        ) from None
    except UnidentifiedImageError:
        if data[4:11] in _HEIC_BRANDS and "HEIF" not in _FORMATS:
            raise SourceError(
                Message("source.no_heic", 'HEIC photos need the extra: pip install ".[heic]" in the checkout')
            ) from None
        raise SourceError(
            Message("source.not_a_picture", "not a picture, or a damaged one; use JPEG, PNG, WebP or HEIC")
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error):  # Each decoder has its own.
        raise SourceError(Message("source.picture_damaged", "the picture is damaged or cut short")) from None


def shrunk(image: MatLike, scale: float) -> MatLike:
    """Shrinks a picture by halves and then by sampling. Averaging areas at once is ten times slower."""
    height, width = image.shape[:2]
    while scale < _SAMPLED_DOWN_TO * image.shape[1] / width and min(image.shape[:2]) > 1:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(image, (max(1, round(width * scale)), max(1, round(height * scale))))


def encode_jpeg(image: MatLike, longest_px: int = 1280, quality: int = 80) -> bytes:
    """Pack a BGR picture for the record or the dashboard, shrunk if a side is over `longest_px`."""
    if (scale := longest_px / max(image.shape[:2])) < 1:
        image = shrunk(image, scale)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _bgr(picture: Image.Image) -> MatLike:
    if picture.mode.startswith("I;16"):  # Pillow's own conversion would clip these to white.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    width, height = picture.size
    bgr = np.empty((height, width, 3), np.uint8)
    for top in range(0, height, _STRIP_ROWS):  # Whole, it would be held in three more copies at once.
        strip = picture.crop((0, top, width, min(top + _STRIP_ROWS, height))).convert("RGB")
        bgr[top : top + _STRIP_ROWS] = cv2.cvtColor(np.asarray(strip), cv2.COLOR_RGB2BGR)
    return bgr
