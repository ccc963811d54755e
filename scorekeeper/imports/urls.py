from django.urls import path

from scorekeeper.imports import views

urlpatterns = [
    path("import/", views.page, name="import"),
    path("import/progress/", views.how_far, name="import_progress"),
]
