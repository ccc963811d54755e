from django.urls import path

from scorekeeper.imports import views

urlpatterns = [
    path("import/", views.page, name="import"),
    path("import/progress/", views.show_progress, name="import_progress"),
]
