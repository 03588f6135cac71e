from django.urls import include, path

from crystals.views import awards, paper, reading, reviewing, shaping, topics, writing

in_a_workshop = [
    path("topics/", topics.topic_list, name="topic_list"),
    path("topics/<int:topic_id>/", topics.topic, name="topic"),
    path("topics/<int:topic_id>/activities/<slug:activity>/", writing.activity, name="activity"),
    path("topics/<int:topic_id>/activities/<slug:activity>/draft/", writing.draft_save, name="draft_save"),
    path("topics/<int:topic_id>/activities/", shaping.topic_activities, name="topic_activities"),
    path("settings/syllabus/", shaping.workshop_syllabus, name="workshop_syllabus"),
    path("preview/", writing.markdown_preview, name="markdown_preview"),
    path("shared/", reading.workshop_blog, name="workshop_blog"),
    path("shared/links/", reading.workshop_links, name="workshop_links"),
    path("work/<int:submission_id>/", reading.submission, name="submission"),
    path("work/<int:submission_id>/edit/", writing.submission_edit, name="submission_edit"),
    path("work/<int:submission_id>/reply/", reading.submission_reply, name="submission_reply"),
    path("work/<int:submission_id>/file/", reading.submission_file, name="submission_file"),
    path("work/<int:submission_id>/picture/", reading.submission_picture, name="submission_picture"),
    path("work/<int:submission_id>/delete/", reading.submission_delete, name="submission_delete"),
    path("work/<int:submission_id>/hide/", reading.submission_hide, name="submission_hide"),
    path("comments/<int:comment_id>/hide/", reading.comment_hide, name="comment_hide"),
    path("comments/<int:comment_id>/delete/", reading.comment_delete, name="comment_delete"),
    path("review/", reviewing.review_queue, name="review_queue"),
    path("review/<int:submission_id>/", reviewing.submission_review, name="submission_review"),
    path(
        "progress/<int:membership_id>/<int:topic_id>/<slug:activity>/",
        reviewing.member_work,
        name="member_work",
    ),
    path(
        "progress/<int:membership_id>/paper/<int:submission_id>/", paper.paper_correct, name="paper_correct"
    ),
    path("review/<int:submission_id>/reply-read/", reviewing.reply_dismiss, name="reply_dismiss"),
    path("review/many/", reviewing.review_many, name="review_many"),
    path("review/comments/forget/", reviewing.saved_comment_forget, name="saved_comment_forget"),
    path("progress/paper/<int:topic_id>/", paper.paper_pile, name="paper_pile"),
    path("progress/grant/", awards.crystal_grant_everyone, name="crystal_grant_everyone"),
    path("review/evaluations/", topics.evaluation_results, name="evaluations"),
    path("review/catch-up/", awards.crystal_catch_up, name="crystal_catch_up"),
    path("crystals/<int:membership_id>/assign/", awards.crystal_assign, name="crystal_assign"),
    path("crystals/<int:membership_id>/grant/", awards.crystal_grant, name="crystal_grant"),
    path("awards/<int:award_id>/revoke/", awards.award_revoke, name="award_revoke"),
    path("awards/<int:award_id>/restore/", awards.award_restore, name="award_restore"),
    path("awards/<int:award_id>/dismiss/", awards.revocation_dismiss, name="revocation_dismiss"),
]
urlpatterns = [path("workshops/<int:workshop_id>/", include(in_a_workshop))]
