import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('workshops', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='CharacterClass',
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
                ('style', models.CharField(choices=[('aggressive', 'Aggressive'), ('defensive', 'Defensive'), ('team', 'Team')], help_text='Helps a newcomer to choose.', max_length=20, verbose_name='play style')),
            ],
            options={
                'verbose_name': 'class',
                'verbose_name_plural': 'classes',
                'ordering': ['name', 'id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('portrait', models.FileField(blank=True, upload_to='')),
                ('portrait_hidden', models.BooleanField(default=False)),
                ('starting_attack', models.PositiveSmallIntegerField()),
                ('starting_defense', models.PositiveSmallIntegerField()),
                ('starting_magic', models.PositiveSmallIntegerField()),
                ('starting_speed', models.PositiveSmallIntegerField()),
                ('has_fought', models.BooleanField(default=False)),
                ('membership', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='character', to='workshops.membership')),
                ('character_class', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='characters', to='characters.characterclass')),
            ],
        ),
        migrations.CreateModel(
            name='Skill',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Shown on its card and in battle logs.', max_length=40)),
                ('key', models.SlugField(blank=True, editable=False, max_length=60)),
                ('retired', models.BooleanField(default=False, help_text='It is no longer offered. Whatever already uses it keeps it.')),
                ('slot', models.CharField(choices=[('active', 'Active'), ('passive', 'Passive'), ('bloodied', 'Bloodied')], help_text='An active skill costs an action and a use. A passive one is always on. A bloodied one is on while its owner is hurt and has 25 health or less.', max_length=20, verbose_name='kind')),
                ('effect', models.CharField(choices=[('strike', 'Strike: deal damage'), ('heal', 'Heal: restore health'), ('freeze', 'Freeze: take away turns and defense'), ('draw', 'Draw attacks'), ('hide', 'Hide from opponents'), ('reroll', 'Reroll a poor die'), ('bonus', 'Bonus or penalty to a rating'), ('defend_with', 'Defend with another rating'), ('manual', 'Manual: the facilitator applies its text')], help_text='What the battle does with it.', max_length=20)),
                ('aim', models.CharField(choices=[('self', 'The user'), ('allies', 'Chosen allies (the user may be one)'), ('party', "The user's whole side"), ('opponents', 'Chosen opponents')], default='self', help_text='Whom it works on.', max_length=20)),
                ('targets', models.PositiveSmallIntegerField(default=1, help_text='How many allies or opponents are chosen. Leave at 1 when nobody is chosen.')),
                ('rating', models.CharField(blank=True, choices=[('attack', 'Attack'), ('defense', 'Defense'), ('magic', 'Magic'), ('speed', 'Speed')], help_text="The user's rating that powers a strike, heal, freeze or bonus, or that stands in for defense.", max_length=20)),
                ('dice', models.PositiveSmallIntegerField(default=0, help_text='How many d20 the user rolls for a strike, an active heal or a freeze.')),
                ('target_rating', models.CharField(blank=True, choices=[('attack', 'Attack'), ('defense', 'Defense'), ('magic', 'Magic'), ('speed', 'Speed')], help_text='The rating that resists a strike or freeze, that a bonus changes, or whose dice are rerolled.', max_length=20)),
                ('target_dice', models.PositiveSmallIntegerField(default=0, help_text='How many d20 each target rolls to resist a strike or freeze.')),
                ('amount', models.SmallIntegerField(default=0, help_text='Added to a strike, heal, freeze or bonus (below 0 for a penalty on opponents). For a reroll, the highest face that is rolled again.')),
                ('duration', models.PositiveSmallIntegerField(default=0, help_text="How many of the target's own turns it lasts. For a passive that draws attacks, how many of the opponents' opening turns it binds.")),
                ('keeps_rating', models.BooleanField(default=False, help_text='Softens a freeze: the target defends with its bare rating instead of 0.')),
                ('text', models.CharField(blank=True, help_text='A line of colour for the card. For a manual skill, what the facilitator should do.', max_length=200)),
            ],
            options={
                'ordering': ['name', 'id'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(condition=models.Q(('key', ''), _negated=True), fields=('key',), name='skill_key_once')],
            },
        ),
        migrations.AddField(
            model_name='characterclass',
            name='active_skill',
            field=models.ForeignKey(help_text="Opens at level 25. It costs an action and one of the day's uses.", on_delete=django.db.models.deletion.PROTECT, related_name='active_in_classes', to='characters.skill'),
        ),
        migrations.AddField(
            model_name='characterclass',
            name='bloodied_skill',
            field=models.ForeignKey(help_text='A small defensive advantage while hurt and at 25 health or less.', on_delete=django.db.models.deletion.PROTECT, related_name='bloodied_in_classes', to='characters.skill'),
        ),
        migrations.AddField(
            model_name='characterclass',
            name='passive_skill',
            field=models.ForeignKey(help_text='Opens at level 30. It costs nothing.', on_delete=django.db.models.deletion.PROTECT, related_name='passive_in_classes', to='characters.skill'),
        ),
        migrations.AddConstraint(
            model_name='characterclass',
            constraint=models.UniqueConstraint(condition=models.Q(('key', ''), _negated=True), fields=('key',), name='characterclass_key_once'),
        ),
    ]
