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
                name='Campaign',
                fields=[
                    ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                    ('title', models.CharField(max_length=120)),
                    ('topics', models.JSONField(editable=False)),
                    ('digest', models.CharField(editable=False, max_length=64, unique=True)),
                    ('imported_at', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ],
                options={
                    'db_table': 'battles_campaign',
                    'ordering': ['title', 'id'],
                },
            ),
            migrations.CreateModel(
                name='CampaignFoe',
                fields=[
                    ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                    ('key', models.CharField(max_length=120)),
                    ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='foes', to='campaigns.campaign')),
                    ('foe', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='battles.foe')),
                ],
                options={
                    'db_table': 'battles_campaignfoe',
                    'constraints': [models.UniqueConstraint(fields=('campaign', 'key'), name='one_foe_for_a_key')],
                },
            ),
        ]),
    ]
