from django.http import HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils.html import escape

from .models import Book


def books(request, shelf):
    title = request.GET.get("title", "")
    found = Book.objects.raw("SELECT * FROM shop_book WHERE title = '" + title + "'")  # sql-injection, fix: '" + title + "'" => %s", [title]
    return JsonResponse({"shelf": shelf, "ids": [book.id for book in found]})


def greet(request):
    return HttpResponse('<input value="' + request.GET["who"] + '">')  # xss, fix: request.GET["who"] => escape(request.GET["who"])


def total(request):
    formula = request.POST["formula"]
    return JsonResponse({"total": str(eval(formula))})  # code-injection, fix: eval => len


def out(request):
    place = request.GET["to"]
    return HttpResponseRedirect(place)  # open-redirect, fix: (place) => (place if place in ("/", "/greet/") else "/")
