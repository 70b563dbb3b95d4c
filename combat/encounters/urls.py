from django.urls import include, path

from combat.encounters.views import (
    checks,
    conditions,
    console,
    field,
    fight,
    fighter,
    sample_phone,
    screen,
)

app_name = "encounters"

_fight = [
    path("", fight.page, name="fight"),
    path("stream/", fight.stream, name="stream"),
    path("answer/", fight.answer, name="answer"),
    path("reopen/", fight.reopen, name="reopen"),
    path("log/", fight.earlier_lines, name="log"),
    path("log/<int:step>/<int:place>/", fight.explanation, name="explanation"),
    path("fighter/<int:fighter_id>/", fighter.card, name="fighter"),
    path("fighter/<int:fighter_id>/notes/", fighter.notes, name="fighter_notes"),
    path("fighter/<int:fighter_id>/orders/", fighter.orders, name="orders"),
    path("fighter/<int:fighter_id>/lift/", fighter.lift_effect, name="lift_effect"),
    path("fighter/<int:fighter_id>/count/", conditions.count, name="counter"),
    path("conditions/", conditions.dialog, name="conditions"),
    path("conditions/lay/", conditions.lay, name="lay"),
    path("fighter/<int:fighter_id>/tie/", fighter.win_tie, name="win_tie"),
    path("fighter/<int:fighter_id>/edit/<slug:tab>/", fighter.edit, name="edit"),
    path("prompt/<slug:prompt_id>/", console.answer_for, name="answer_for"),
    path("undo/", console.undo, name="undo"),
    path("redo/", console.redo, name="redo"),
    path("add/", console.add_fighters, name="add"),
    path("open/", console.open_numbers, name="open"),
    path("house-rules/", console.bring_in_house_rules, name="house_rules"),
    path("truce/", console.truce, name="truce"),
    path("rout/", console.rout, name="rout"),
    path("brawl/", console.brawl, name="brawl"),
    path("mark/", console.mark, name="mark"),
    path("move/", field.move, name="move"),
    path("place/", field.place, name="place"),
    path("map/", console.show_map, name="fight_map"),
    path("spring/", field.spring, name="spring"),
    path("coach/", console.coach, name="coach"),
    path("vetting/", console.vetting, name="vetting"),
    path("confirm/", console.confirm, name="confirm"),
    path("tray/", fight.tray, name="tray"),
    path("phone/", sample_phone.page, name="sample_phone"),
    path("phone/switch/", sample_phone.switch, name="switch_phone"),
    path("check/", checks.ask, name="check"),
    path("narrate/", checks.narrate, name="narrate"),
    path("end/", console.end, name="end"),
]

urlpatterns = [
    path("fights/<int:encounter_id>/", include(_fight)),
    path("shared-screen/", screen.manage, name="screen_link"),
    path("lobby/", fight.lobby, name="lobby"),
    path("", include("combat.encounters.recap.urls")),
    path("encounters/", include("combat.encounters.preparation.urls")),
]
