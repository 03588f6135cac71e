import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def saved(image, format="PNG", **options):
    output = io.BytesIO()
    image.save(output, format, **options)
    output.seek(0)
    return output


def upload(colour="red", name="me.png"):
    return SimpleUploadedFile(name, saved(Image.new("RGB", (40, 40), colour)).read())
