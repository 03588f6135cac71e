from django.urls import path

from discussions.views import answering

DISCUSSION = "workshops/<int:workshop_id>/sessions/<int:session_id>/discussion/"

urlpatterns = [
    path(f"{DISCUSSION}answer/", answering.discussion_answer, name="discussion_answer"),
    path(f"{DISCUSSION}upvote/", answering.discussion_upvote, name="discussion_upvote"),
    path(f"{DISCUSSION}wall/", answering.discussion_wall, name="discussion_wall"),
]
