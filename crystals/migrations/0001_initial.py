import crystals.models.work
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('workshops', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Award',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(help_text='What this pays for. A member is paid once for each.', max_length=100)),
                ('attack', models.PositiveSmallIntegerField(default=0)),
                ('defense', models.PositiveSmallIntegerField(default=0)),
                ('magic', models.PositiveSmallIntegerField(default=0)),
                ('speed', models.PositiveSmallIntegerField(default=0)),
                ('unassigned', models.SmallIntegerField(default=0)),
                ('reason', models.CharField(max_length=300)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('revoked_at', models.DateTimeField(blank=True, null=True)),
                ('revoked_reason', models.CharField(blank=True, max_length=300)),
                ('chosen_from', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='choices', to='crystals.award')),
                ('given_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='workshops.membership')),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='awards', to='workshops.membership')),
                ('revoked_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='workshops.membership')),
            ],
            options={
                'ordering': ['created_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='EvaluationTally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sealed', models.BooleanField()),
                ('count', models.PositiveIntegerField(default=0)),
                ('scores', models.JSONField(default=dict, help_text='For each statement, how many chose each answer.')),
                ('comments', models.JSONField(default=dict, help_text='For each question, its answers in sorted order.')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='evaluation_tallies', to='workshops.topic')),
            ],
        ),
        migrations.CreateModel(
            name='Submission',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('activity', models.CharField(choices=[('video', 'Video reflection'), ('reading', 'Reading reflection'), ('link', 'Curated link'), ('evaluation', 'Evaluation'), ('blog', 'Blog post'), ('challenge', 'Challenge')], max_length=20)),
                ('version', models.PositiveIntegerField(default=1, help_text='Shows up an edit made from a stale form.')),
                ('title', models.CharField(blank=True, max_length=200)),
                ('text', models.TextField(blank=True)),
                ('url', models.CharField(blank=True, max_length=2000)),
                ('attachment', models.FileField(blank=True, upload_to=crystals.models.work.attachment_path)),
                ('attachment_name', models.CharField(blank=True, max_length=255)),
                ('picture_type', models.CharField(blank=True, help_text="The attachment's media type, if it is a picture.", max_length=20)),
                ('shared', models.BooleanField(default=False)),
                ('hidden', models.BooleanField(default=False)),
                ('status', models.CharField(choices=[('done', 'Done'), ('waiting', 'Waiting for approval'), ('returned', 'Returned for changes'), ('revoked', 'Revoked')], default='done', max_length=20)),
                ('feedback', models.TextField(blank=True)),
                ('reviewed_at', models.DateTimeField(blank=True, null=True)),
                ('feedback_unread', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('updated_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('award', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, to='crystals.award')),
                ('entered_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='workshops.membership')),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='submissions', to='workshops.membership')),
                ('reviewed_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='workshops.membership')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='submissions', to='workshops.topic')),
            ],
            options={
                'ordering': ['created_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('activity', models.CharField(choices=[('video', 'Video reflection'), ('reading', 'Reading reflection'), ('link', 'Curated link'), ('evaluation', 'Evaluation'), ('blog', 'Blog post'), ('challenge', 'Challenge')], max_length=20)),
                ('fields', models.JSONField(default=dict)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('displaced', models.JSONField(default=list, help_text='What other tabs or devices had saved here.')),
                ('saved_at', models.DateTimeField(auto_now=True)),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='drafts', to='workshops.membership')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='drafts', to='workshops.topic')),
                ('submission', models.OneToOneField(blank=True, help_text='The work being edited, if any.', null=True, on_delete=django.db.models.deletion.CASCADE, to='crystals.submission')),
            ],
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('hidden', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='workshops.membership')),
                ('submission', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='crystals.submission')),
            ],
            options={
                'ordering': ['created_at', 'pk'],
            },
        ),
        migrations.AddConstraint(
            model_name='award',
            constraint=models.UniqueConstraint(fields=('membership', 'key'), name='award_paid_once'),
        ),
        migrations.AddConstraint(
            model_name='award',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('chosen_from', None), ('unassigned__gte', 0)), models.Q(('chosen_from__isnull', False), ('unassigned', -1)), _connector='OR'), name='award_only_a_choice_spends'),
        ),
        migrations.AddConstraint(
            model_name='evaluationtally',
            constraint=models.UniqueConstraint(fields=('topic', 'sealed'), name='one_tally_of_each_kind'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.UniqueConstraint(condition=models.Q(('activity__in', ['link', 'blog']), _negated=True), fields=('membership', 'topic', 'activity'), name='submission_one_for_each_activity'),
        ),
        migrations.AddConstraint(
            model_name='submission',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('activity', 'evaluation'), _negated=True), models.Q(('attachment', ''), ('text', ''), ('title', ''), ('url', '')), _connector='OR'), name='submission_holds_no_evaluation_answers'),
        ),
        migrations.AddConstraint(
            model_name='draft',
            constraint=models.UniqueConstraint(condition=models.Q(('submission', None)), fields=('membership', 'topic', 'activity'), name='draft_one_of_new_work'),
        ),
    ]
