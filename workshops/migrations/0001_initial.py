import accounts.tokens
import django.db.models.deletion
import django.utils.timezone
import workshops.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Workshop',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='What participants see when they join.', max_length=120)),
                ('code', models.CharField(default=accounts.tokens.new_code, editable=False, max_length=12, unique=True)),
                ('time_zone', models.CharField(default='UTC', help_text='Every date and time in the workshop is shown in this zone.', max_length=64, validators=[workshops.models.validate_time_zone])),
                ('joining_open', models.BooleanField(default=True, help_text='Personal invitations work either way.', verbose_name='anyone with the code can join')),
                ('needs_approval', models.BooleanField(default=False, help_text='Evaluations never wait.', verbose_name='approve work before it pays crystals')),
                ('archived', models.BooleanField(default=False, help_text='Members can read it, and change nothing.')),
                ('is_sample', models.BooleanField(default=False, editable=False)),
                ('link_edition', models.PositiveIntegerField(default=0, editable=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
            ],
            options={
                'ordering': ['-created_at', '-id'],
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('role', models.CharField(choices=[('participant', 'Participant'), ('facilitator', 'Facilitator')], default='participant', max_length=20)),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('removed_at', models.DateTimeField(blank=True, null=True)),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='memberships', to=settings.AUTH_USER_MODEL)),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='workshops.workshop')),
            ],
            options={
                'ordering': ['name', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('token', models.CharField(default=accounts.tokens.new_token, max_length=32, unique=True)),
                ('mail_token', models.CharField(default=accounts.tokens.new_token, max_length=32, unique=True)),
                ('mailed_at', models.DateTimeField(blank=True, null=True)),
                ('mail_error', models.CharField(blank=True, max_length=200)),
                ('membership', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='invitation', to='workshops.membership')),
            ],
        ),
        migrations.CreateModel(
            name='Pass',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64, unique=True)),
                ('used', models.BooleanField(default=False)),
                ('issued_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField()),
                ('issued_by', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workshops.membership')),
                ('membership', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='issued_pass', to='workshops.membership')),
            ],
        ),
        migrations.CreateModel(
            name='Topic',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('title', models.CharField(max_length=120)),
                ('summary', models.TextField(blank=True, max_length=20000)),
                ('opened', models.BooleanField(default=False, verbose_name='opened by hand')),
                ('opens_at', models.DateTimeField(blank=True, null=True)),
                ('reading', models.TextField(blank=True, max_length=20000)),
                ('videos', models.TextField(blank=True, max_length=20000)),
                ('further_reading', models.TextField(blank=True, max_length=20000)),
                ('video_prompt', models.TextField(blank=True, max_length=20000)),
                ('reading_prompt', models.TextField(blank=True, max_length=20000)),
                ('blog_prompt', models.TextField(blank=True, max_length=20000)),
                ('challenge', models.TextField(blank=True, max_length=20000)),
                ('notes', models.TextField(blank=True, max_length=20000, verbose_name="facilitator's notes")),
                ('questions', models.TextField(blank=True, max_length=20000, verbose_name='discussion questions')),
                ('story_opening', models.TextField(blank=True, max_length=20000)),
                ('story_middle', models.TextField(blank=True, max_length=20000)),
                ('story_win', models.TextField(blank=True, max_length=20000)),
                ('story_loss', models.TextField(blank=True, max_length=20000)),
                ('story_time', models.TextField(blank=True, max_length=20000)),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='topics', to='workshops.workshop')),
            ],
            options={
                'ordering': ['position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Session',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('starts_at', models.DateTimeField(blank=True, null=True)),
                ('place', models.CharField(blank=True, max_length=200)),
                ('topic', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='session', to='workshops.topic')),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sessions', to='workshops.workshop')),
            ],
            options={
                'ordering': ['topic__position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Attendance',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='workshops.membership')),
                ('session', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='attendances', to='workshops.session')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('session', 'membership'), name='present_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('workshop', 'user'), name='one_place_in_a_workshop'),
        ),
    ]
