"""The squares of the progress grid. There are thousands, and a template loop draws them too slowly."""

from django import template
from django.urls import reverse
from django.utils.html import escape
from django.utils.safestring import SafeString

from characters.grid import Row

register = template.Library()

_ATTENDANCE = {
    True: '<i class="mark present" role="img" aria-label="Present"></i>',
    False: '<i class="mark absent" role="img" aria-label="Absent"></i>',
    None: "",
}


@register.simple_tag
def grid_cells(row: Row) -> SafeString:
    member, name, cells = row.membership, escape(row.membership.name), []
    for record in row.records:
        cells.append(f'<td class="first">{_ATTENDANCE[record.attended]}</td>')
        for activity, status in record.work.items():
            url = reverse(
                "member_work", args=[member.workshop_id, member.pk, record.topic.pk, activity.value]
            )
            title = f"{name}, {escape(activity.label)}: {status.label if status else 'Not handed in'}"
            cells.append(f'<td><a class="mark {status or ""}" href="{url}" title="{title}"></a></td>')
    return SafeString("".join(cells))
