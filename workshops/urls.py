from django.urls import URLPattern, URLResolver, include, path

from workshops.views import joining, member, passes, people, place_requests, rosters, scenes, settings

one_member = [
    path("", member.workshop_member, name="workshop_member"),
    path("role/", member.member_role, name="member_role"),
    path("remove/", member.remove_member, name="remove_member"),
    path("restore/", member.restore_member, name="restore_member"),
    path("invitation/", member.renew_invitation, name="renew_invitation"),
    path("pass/", passes.issue_pass, name="issue_pass"),
]
one_workshop: list[URLPattern | URLResolver] = [
    path("people/", people.workshop_people, name="workshop_people"),
    path("people/joining/", settings.set_joining, name="set_joining"),
    path("people/invite/", people.invite_person, name="invite_person"),
    path("people/send/", people.send_invitations, name="send_invitations"),
    path("people/slips/", people.invitation_slips, name="invitation_slips"),
    path("people/links-handed-out/", people.links_handed_out, name="links_handed_out"),
    path("people/requests/", place_requests.place_requests, name="place_requests"),
    path(
        "people/requests/<int:request_id>/", place_requests.answer_place_request, name="answer_place_request"
    ),
    path("waiting/", place_requests.place_waiting, name="place_waiting"),
    path("people/roster/", rosters.roster_preview, name="roster_preview"),
    path("people/roster/import/", rosters.roster_import, name="roster_import"),
    path("people/<int:membership_id>/", include(one_member)),
    path("settings/", settings.workshop_settings, name="workshop_settings"),
    path("settings/code/", settings.replace_code, name="replace_code"),
    path("settings/archive/", settings.archive_workshop, name="archive_workshop"),
    path("scenes/<int:topic_id>/", scenes.topic_scene_picture, name="topic_scene_picture"),
    path("calendar.ics", settings.workshop_calendar, name="workshop_calendar"),
    path("pass/", passes.held_pass, name="held_pass"),
]
urlpatterns = [
    path("join/", joining.join, name="join"),
    path("join/<code>/", joining.join_workshop, name="join_workshop"),
    path("invitation/<token>/", joining.invitation, name="invitation"),
    path("pass/<token>/", passes.use_pass, name="use_pass"),
    path("workshops/<int:workshop_id>/", include(one_workshop)),
]
