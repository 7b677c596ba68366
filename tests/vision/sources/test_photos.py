from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from vision.sources import SourceError, decode_photo, encode_jpeg, load_photo, photos


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def red_on_the_left():
    picture = Image.new("RGB", (64, 32), "blue")
    picture.paste("red", (0, 0, 32, 32))
    return picture


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_photo_is_turned_upright_by_its_exif_tag(kind):
    exif = Image.Exif()
    exif[0x0112] = 6

    image = decode_photo(saved(red_on_the_left(), kind, exif=exif))

    assert image.shape == (64, 32, 3)
    assert np.allclose(image[8, 16], (0, 0, 255), atol=10)


@pytest.mark.parametrize(("mode", "colour"), [("L", 128), ("I;16", 32768), ("RGBA", (128, 128, 128, 255))])
def test_grey_deep_and_transparent_pictures_become_bgr(mode, colour):
    assert decode_photo(saved(Image.new(mode, (4, 4), colour), "PNG"))[0, 0].tolist() == [128] * 3


def test_a_heic_photo_is_read_with_the_extra():
    pytest.importorskip("pillow_heif", reason="needs the heic extra")

    assert np.allclose(decode_photo(saved(red_on_the_left(), "HEIF"))[8, 8], (0, 0, 255), atol=10)


def test_a_heic_photo_without_the_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(photos, "_FORMATS", ["JPEG"])

    with pytest.raises(SourceError, match=r"pip install .*\[heic\]"):
        decode_photo(b"\0\0\0\x18ftypheic" + bytes(100))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "BMP"])
@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.9])
def test_a_truncated_photo_gets_one_line_naming_it(tmp_path, capfd, kind, share):
    data = saved(Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64, 3), np.uint8)), kind)
    (tmp_path / "cut.jpg").write_bytes(data[: int(len(data) * share)])

    with pytest.raises(SourceError, match=r"cut\.jpg: .*damaged[^\n]*$"):
        load_photo(tmp_path / "cut.jpg")
    assert capfd.readouterr().err == ""


def test_a_missing_photo_is_named(tmp_path):
    with pytest.raises(SourceError, match=r"none\.jpg: No such file"):
        load_photo(tmp_path / "none.jpg")


def test_a_photo_over_a_limit_is_refused():
    with pytest.raises(SourceError, match="limit of 65 megapixels"):
        decode_photo(saved(Image.new("1", (9000, 9000)), "PNG"))
    with pytest.raises(SourceError, match="limit of 50 MB"):
        decode_photo(bytes(photos.MAX_PHOTO_BYTES + 1))


def test_a_stored_photo_is_shrunk_but_never_enlarged():
    assert decode_photo(encode_jpeg(np.zeros((1920, 1080, 3), np.uint8))).shape == (1280, 720, 3)
    assert decode_photo(encode_jpeg(np.zeros((90, 160, 3), np.uint8))).shape == (90, 160, 3)
