from django.urls import include, path

from campaigns.views import campaign, campaign_files, encounters, one_day, questions, topics, workshop_create

sessions = [
    path("", campaign.campaign, name="campaign"),
    path("schedule/", campaign.campaign_schedule, name="campaign_schedule"),
    path("one-day/", one_day.one_day, name="one_day"),
    path("run-again/", workshop_create.workshop_run_again, name="workshop_run_again"),
    path("topics/<int:topic_id>/length/", campaign.session_length, name="session_length"),
    path("export/", campaign_files.campaign_export, name="campaign_export"),
    path("topics/new/", topics.topic_add, name="topic_add"),
    path("topics/<int:topic_id>/", topics.topic_edit, name="topic_edit"),
    path("topics/<int:topic_id>/scene/", topics.topic_scene, name="topic_scene"),
    path("topics/<int:topic_id>/move/", topics.topic_move, name="topic_move"),
    path("topics/<int:topic_id>/open/", topics.topic_set_open, name="topic_set_open"),
    path("topics/<int:topic_id>/delete/", topics.topic_delete, name="topic_delete"),
    path("topics/<int:topic_id>/questions/", questions.question_list, name="question_list"),
    path("topics/<int:topic_id>/questions/new/", questions.question_add, name="question_add"),
    path("topics/<int:topic_id>/questions/clear/", questions.answers_clear, name="answers_clear"),
    path("questions/<int:question_id>/", questions.question_edit, name="question_edit"),
    path("questions/<int:question_id>/move/", questions.question_move, name="question_move"),
    path("questions/<int:question_id>/delete/", questions.question_delete, name="question_delete"),
    path("topics/<int:topic_id>/encounters/new/", encounters.encounter_add, name="encounter_add"),
    path("encounters/<int:encounter_id>/", encounters.encounter_edit, name="encounter_edit"),
    path("encounters/<int:encounter_id>/delete/", encounters.encounter_delete, name="encounter_delete"),
]

urlpatterns = [
    path("workshops/new/", workshop_create.workshop_create, name="workshop_create"),
    path("campaigns/import/", campaign_files.campaign_import, name="campaign_import"),
    path("workshops/<int:workshop_id>/sessions/", include(sessions)),
]
