import accounts.tokens
import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('characters', '0001_initial'),
        ('crystals', '0001_initial'),
        ('tabletop', '0001_initial'),
        ('workshops', '0001_initial'),
    ]

    operations = [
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
                'ordering': ['title', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Encounter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120)),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='encounters', to='workshops.topic')),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='encounters', to='workshops.workshop')),
            ],
            options={
                'ordering': ['topic__position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='Foe',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Shown on its card and in battle logs.', max_length=40)),
                ('key', models.SlugField(blank=True, editable=False, max_length=60)),
                ('retired', models.BooleanField(default=False, help_text='It is no longer offered. Whatever already uses it keeps it.')),
                ('blurb', models.CharField(blank=True, help_text='A sentence or two for the front of the card.', max_length=200)),
                ('emblem', models.SlugField(help_text="The card's picture, unless it has a portrait.")),
                ('portrait', models.FileField(blank=True, upload_to='')),
                ('attack', models.PositiveSmallIntegerField(help_text='Added to the d20 in a basic attack.', validators=[django.core.validators.MaxValueValidator(999)])),
                ('defense', models.PositiveSmallIntegerField(help_text='Added to the d20 against a basic attack.', validators=[django.core.validators.MaxValueValidator(999)])),
                ('magic', models.PositiveSmallIntegerField(help_text='Powers and resists spells. Each 15 gives another use of the active skill.', validators=[django.core.validators.MaxValueValidator(999)])),
                ('speed', models.PositiveSmallIntegerField(help_text='The fastest acts first. Each 15 gives another action a turn.', validators=[django.core.validators.MaxValueValidator(999)])),
                ('rank', models.CharField(choices=[('minion', 'Minion'), ('soldier', 'Soldier'), ('elite', 'Elite'), ('boss', 'Boss')], default='soldier', help_text='How large a threat it is. Facilitators see foes listed in this order.', max_length=20)),
                ('health', models.PositiveSmallIntegerField(blank=True, help_text='Leave it empty for twice the sum of the four ratings.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(9999)])),
                ('active_skill', models.ForeignKey(blank=True, help_text='Optional. A foe has its skills at any level, with fresh uses each battle.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='active_in_foes', to='characters.skill')),
                ('bloodied_skill', models.ForeignKey(blank=True, help_text='Optional. It is on while the foe is hurt and at 25 health or less.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='bloodied_in_foes', to='characters.skill')),
                ('passive_skill', models.ForeignKey(blank=True, help_text='Optional. It is always on.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='passive_in_foes', to='characters.skill')),
            ],
            options={
                'ordering': ['name', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='CampaignFoe',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=120)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='foes', to='battles.campaign')),
                ('foe', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='battles.foe')),
            ],
        ),
        migrations.CreateModel(
            name='Projector',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('party', models.PositiveSmallIntegerField(default=1)),
                ('token', models.CharField(default=accounts.tokens.new_token, max_length=32, unique=True)),
                ('link_edition', models.PositiveIntegerField(default=0)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='projectors', to='workshops.workshop')),
            ],
            options={
                'ordering': ['party'],
            },
        ),
        migrations.CreateModel(
            name='Battle',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=140)),
                ('typed_dice', models.BooleanField(default=False)),
                ('foes_play_themselves', models.BooleanField(default=False)),
                ('tactic', models.CharField(choices=[('spread', 'Spread the damage'), ('strongest', 'Strongest hero'), ('weakest', 'Weakest hero'), ('random', 'Random')], default='spread', max_length=20)),
                ('pending', models.TextField(blank=True)),
                ('story', models.TextField(blank=True)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('last_step', models.PositiveIntegerField(default=0)),
                ('result', models.CharField(blank=True, choices=[('won', 'Victory'), ('lost', 'Defeat'), ('time', 'Time called')], max_length=10)),
                ('exchanges', models.PositiveIntegerField(default=0)),
                ('started_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('last_move_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed_at', models.DateTimeField(blank=True, null=True)),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tabletop.game')),
                ('practice_of', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='practice', to='workshops.membership')),
                ('session', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='battles', to='workshops.session')),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='battles', to='workshops.workshop')),
                ('encounter', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='battles', to='battles.encounter')),
                ('projector', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='battles', to='battles.projector')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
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
        ),
        migrations.CreateModel(
            name='Wave',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('round', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(99)])),
                ('story', models.TextField(blank=True, max_length=2000)),
                ('encounter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='waves', to='battles.encounter')),
            ],
            options={
                'ordering': ['position', 'id'],
            },
        ),
        migrations.CreateModel(
            name='EncounterFoe',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('count', models.PositiveSmallIntegerField(default=1, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(20)])),
                ('attack', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(999)])),
                ('defense', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(999)])),
                ('magic', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(999)])),
                ('speed', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(999)])),
                ('health', models.PositiveSmallIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(9999)])),
                ('foe', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='appearances', to='battles.foe')),
                ('wave', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='foes', to='battles.wave')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='BattleHero',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('withdrawn', models.BooleanField(default=False)),
                ('level_before', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('unlocks', models.JSONField(blank=True, default=list)),
                ('award', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='crystals.award')),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='heroes', to='battles.battle')),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='battle_places', to='workshops.membership')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('battle', 'membership'), name='in_a_battle_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='foe',
            constraint=models.UniqueConstraint(condition=models.Q(('key', ''), _negated=True), fields=('key',), name='foe_key_once'),
        ),
        migrations.AddConstraint(
            model_name='campaignfoe',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_foe_for_a_key'),
        ),
        migrations.AddConstraint(
            model_name='projector',
            constraint=models.UniqueConstraint(fields=('workshop', 'party'), name='one_projector_a_party'),
        ),
        migrations.AddConstraint(
            model_name='battle',
            constraint=models.UniqueConstraint(condition=models.Q(('closed_at', None)), fields=('projector',), name='one_running_battle_a_party'),
        ),
    ]
