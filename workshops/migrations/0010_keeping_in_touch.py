import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0002_keeping_in_touch'),
        ('workshops', '0009_topic_outcomes'),
    ]

    operations = [
        migrations.AddField(
            model_name='invitation',
            name='letter',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='invitation', to='accounts.letter'),
        ),
        migrations.AddField(
            model_name='topic',
            name='opened_at',
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name='workshop',
            name='reminders_since',
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
        # Off for the workshops that are already here, and on for new ones.
        migrations.AddField(
            model_name='workshop',
            name='sends_reminders',
            field=models.BooleanField(default=False, help_text='About new homework, tomorrow’s session and feedback. Nobody gets more than one a day.', verbose_name='send reminders by mail'),
        ),
        migrations.AlterField(
            model_name='workshop',
            name='sends_reminders',
            field=models.BooleanField(default=True, help_text='About new homework, tomorrow’s session and feedback. Nobody gets more than one a day.', verbose_name='send reminders by mail'),
        ),
        migrations.AddField(
            model_name='workshop',
            name='returns_commitments',
            field=models.BooleanField(default=False, help_text='Each person gets back what they promised in the last discussion.', verbose_name='remind people of their commitment a month after the end'),
        ),
        migrations.CreateModel(
            name='Announcement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('for_everyone', models.BooleanField(default=True)),
                ('posted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workshops.membership')),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='announcements', to='workshops.workshop')),
            ],
            options={
                'ordering': ['-posted_at', '-id'],
            },
        ),
        migrations.CreateModel(
            name='Addressee',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='workshops.membership')),
                ('announcement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='addressees', to='workshops.announcement')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('announcement', 'membership'), name='addressed_once')],
            },
        ),
    ]
