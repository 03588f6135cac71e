"""How a form that holds someone's words is answered, with or without drafts.js."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from workshops.refusals import Refused, Stale


@dataclass
class Attempt:
    """The status with which to draw a form again."""

    status: int

    @property
    def was_stale(self) -> bool:
        return self.status == 409


@contextmanager
def attempt(form: forms.BaseForm) -> Iterator[Attempt]:
    """Turn a refused write into an error on the form, which still holds what was typed."""
    outcome = Attempt(422 if form.is_bound else 200)
    try:
        yield outcome
    except Refused as refusal:
        form.add_error(None, str(refusal))
        outcome.status = 409 if isinstance(refusal, Stale) else 422


def retarget(form: forms.Form, name: str, value: object) -> None:
    """Change a hidden field of a stale form, so that sending it again is a choice made knowingly."""
    data = form.data.copy()  # type: ignore[attr-defined]
    data[name] = str(value)
    form.data = data


def ask_again_for_files(request: HttpRequest, form: forms.Form) -> None:
    """A page that is drawn again comes back without its file. The script keeps the old page, and the file."""
    if form.errors and "X-Draft" not in request.headers:
        for name, upload in request.FILES.items():
            if name in form.fields and name not in form.errors:
                form.add_error(name, f"“{upload}” was not kept. Choose it again.")


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect. The script gets the address instead, as it takes a redirect for an expired login."""
    if "X-Draft" in request.headers:
        return HttpResponse(status=204, headers={"Location": url})
    return HttpResponseRedirect(url)


def next_path(request: HttpRequest, otherwise: str) -> str:
    path = request.POST.get("next", "")
    is_ours = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if is_ours else otherwise
