from django.urls import path

from combat.journal import dice_views, views

app_name = "journal"

urlpatterns = [
    path("", views.journal, name="journal"),
    path("dice/", dice_views.dice, name="dice"),
    path("check/", dice_views.check, name="check"),
    path("notes/", views.write_note, name="write_note"),
    path("notes/<int:note_id>/", views.edit_note, name="note"),
    path("notes/<int:note_id>/delete/", views.delete_note, name="delete_note"),
]
