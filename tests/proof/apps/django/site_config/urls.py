from django.urls import path

from shop import views

urlpatterns = [
    path("shelves/<int:shelf>/books/", views.books),
    path("greet/", views.greet),
    path("total/", views.total),
    path("out/", views.out),
]
