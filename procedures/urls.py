"""The routes of this floor."""

from django.urls import include, path

from procedures.views import choices, drafts, practice, steps, versions

app_name = "procedures"

of_a_procedure = [
    path("", drafts.detail, name="detail"),
    path("tekst/", drafts.describe, name="describe"),
    path("setning/", drafts.use_sentence, name="use_sentence"),
    path("dekning/", drafts.cover, name="cover"),
    path("hent-fram/", drafts.restore, name="restore"),
    path("publiser/", drafts.publish, name="publish"),
    path("nytt-steg/", steps.add, name="add_step"),
    path("steg/<slug:draft_step_id>/", steps.edit, name="step"),
    path("steg/<slug:draft_step_id>/hjemmel/", steps.basis, name="basis"),
    path("steg/<slug:draft_step_id>/handling/", steps.act, name="act_on_step"),
    path("modell/", choices.models, name="models"),
    path("innstillinger/", choices.settings, name="settings"),
    path("regelverk/", choices.editions, name="editions"),
    path("regelverk/<uuid:new_edition_id>/", choices.new_edition, name="new_edition"),
    path("praksis/", practice.notes, name="notes"),
    path("versjoner/", versions.versions, name="versions"),
    path("sammenlign/", versions.compare, name="compare"),
    path("eksport/", versions.export, name="export"),
]
urlpatterns = [
    path("", drafts.procedures, name="list"),
    path("ny/", drafts.new, name="new"),
    path("importer/", versions.import_, name="import"),
    path("<uuid:procedure_id>/", include(of_a_procedure)),
    path("versjon/<uuid:version_id>/", versions.version, {"template": "version"}, name="version"),
    path("versjon/<uuid:version_id>/offentlig/", versions.version, {"template": "public"}, name="public"),
    path("notat/<uuid:note_id>/godkjenn/", practice.approve, name="approve_note"),
    path("notat/<uuid:note_id>/erstatt/", practice.supersede, name="supersede_note"),
    path("hint/<uuid:hint_id>/", practice.hint, name="hint"),
]
