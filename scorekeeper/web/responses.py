"""Small helpers for views that answer both htmx and whole-page requests."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

View = Callable[..., HttpResponse]


def is_swap(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def leave_for(request: HttpRequest, address: str) -> HttpResponse:
    """A redirect that htmx does not swap in."""
    return HttpResponseClientRedirect(address) if is_swap(request) else redirect(address)
