"""Reading pictures back."""

import io

from PIL import Image, ImageChops


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def changed(before, after):
    """The box around everything that differs between two pictures, or None."""
    return ImageChops.difference(opened(before), opened(after)).getbbox()
