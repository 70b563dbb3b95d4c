from django.urls import path

from combat.journal import views

app_name = "journal"

urlpatterns = [
    path("", views.journal, name="journal"),
    path("notes/", views.write_note, name="write_note"),
    path("notes/<int:note_id>/", views.edit_note, name="note"),
    path("notes/<int:note_id>/delete/", views.delete_note, name="delete_note"),
]
