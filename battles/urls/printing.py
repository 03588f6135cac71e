from django.urls import path

from battles.views import printing

urlpatterns = [
    path("workshops/<int:workshop_id>/print/", printing.print_menu, name="print_menu"),
    path("workshops/<int:workshop_id>/print/foes/", printing.print_foes, name="print_foes"),
]
