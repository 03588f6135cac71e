from django.urls import path

from discussions import answering_views as views

DISCUSSION = "workshops/<int:workshop_id>/sessions/<int:session_id>/discussion/"

urlpatterns = [
    path(f"{DISCUSSION}answer/", views.discussion_answer, name="discussion_answer"),
    path(f"{DISCUSSION}upvote/", views.discussion_upvote, name="discussion_upvote"),
    path(f"{DISCUSSION}wall/", views.discussion_wall, name="discussion_wall"),
]
