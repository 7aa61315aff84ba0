"""Using the pages of a case through Django's test client."""

from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html


def url(name, *arguments):
    return reverse(f"cases:{name}", args=[getattr(argument, "pk", argument) for argument in arguments])


def words(response):
    return " ".join(html.fromstring(response.text).text_content().split())


def upload(name, text):
    return SimpleUploadedFile(name, text.encode() if isinstance(text, str) else text)


def new_case(browser, procedure, *files, key=None):
    fields = {"procedure": procedure.pk, "applicant": "Åsen borettslag", "received": "2027-02-20", "start": ""}
    return browser.post(url("new"), fields | {"key": key or uuid4(), "uploads": list(files)}, follow=True)
