"""The tables are already there: the first migration of `battles` made them."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('battles', '0004_campaigns_and_runner_leave'),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[
            migrations.CreateModel(
                name='SessionRun',
                fields=[
                    ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                    ('scene', models.CharField(choices=[('attendance', 'Attendance'), ('opening', 'The story'), ('battle', 'The battle'), ('middle', 'Mid-battle story'), ('win', 'Ending for a win'), ('loss', 'Ending for a loss'), ('time', 'Ending for called time'), ('discussion', 'Discussion'), ('wrap_up', 'Before next time')], default='attendance', max_length=20)),
                    ('page', models.PositiveSmallIntegerField(default=1)),
                    ('started_at', models.DateTimeField(default=django.utils.timezone.now)),
                    ('moved_at', models.DateTimeField(default=django.utils.timezone.now)),
                    ('attendance_taken_at', models.DateTimeField(blank=True, null=True)),
                    ('finished_at', models.DateTimeField(blank=True, null=True)),
                    ('session', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='run', to='workshops.session')),
                ],
                options={
                    'db_table': 'battles_sessionrun',
                },
            ),
        ]),
    ]
