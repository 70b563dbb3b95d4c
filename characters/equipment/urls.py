from django.urls import path

from characters.equipment import views

app_name = "equipment"

urlpatterns = [
    path("", views.armoury, name="armoury"),
    path("restock/", views.restock, name="restock"),
    path("new/<str:kind>/", views.add, name="add"),
    path("new/<str:kind>/preview/", views.preview, name="preview"),
    path("<int:item_id>/", views.edit, name="item"),
    path("<int:item_id>/copy/", views.duplicate, name="copy"),
    path("<int:item_id>/restore/", views.restore, name="restore"),
    path("<int:item_id>/delete/", views.delete, name="delete"),
]
