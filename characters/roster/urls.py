from django.urls import path

from characters.roster import deed_views, face_views, lists, views
from characters.roster.edits import views as edits

app_name = "roster"

_ONE = "characters/<int:character_id>/"

urlpatterns = [
    path("party/", lists.party, name="party"),
    path("party/new/", views.new, {"is_foe": False}, name="new_character"),
    path("party/samples/", lists.sample_party, name="sample_party"),
    path("party/deeds/<str:key>/", deed_views.deed, name="party_deed"),
    path("party/edits/<int:edit_id>/take-back/", edits.take_back, name="take_back"),
    path("bestiary/", lists.bestiary, name="bestiary"),
    path("bestiary/new/", views.new, {"is_foe": True}, name="new_foe"),
    path("bestiary/samples/", lists.sample_foes, name="sample_foes"),
    path(_ONE, views.sheet, name="character"),
    path(_ONE + "edit/", views.edit, name="edit"),
    path(_ONE + "face/", face_views.face, name="face"),
    path(_ONE + "wounds/", views.wounds, name="wounds"),
    path(_ONE + "deeds/<str:key>/", deed_views.deed, name="deed"),
    path(_ONE + "gear/", views.change_gear, name="gear"),
    path(_ONE + "powers/new/", views.make_power, name="make_power"),
    path(_ONE + "count/", views.count, name="count"),
    path(_ONE + "conditions/", views.change_conditions, name="conditions"),
    path(_ONE + "orders/", views.give_orders, name="orders"),
    path(_ONE + "take/", lists.take, name="take"),
    path(_ONE + "assign/", lists.assign, name="assign"),
    path(_ONE + "copy/", views.duplicate, name="copy"),
    path(_ONE + "delete/", views.delete, name="delete"),
]
