import django.db.models.deletion
import goblin_rush.models
import tabletop.emblems
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Deck',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='To tell your decks apart. Players do not see it.', max_length=60)),
                ('key', models.CharField(blank=True, editable=False, max_length=20)),
                ('in_use', models.BooleanField(default=False, help_text='New games are dealt from the one deck in use. Games under way keep their cards.')),
            ],
            options={
                'ordering': ['-in_use', 'name'],
                'abstract': False,
                'constraints': [models.UniqueConstraint(models.F('in_use'), condition=models.Q(('in_use', True)), name='goblin_rush_one_deck_in_use')],
            },
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Short names fit a phone best.', max_length=24)),
                ('emblem', models.CharField(choices=tabletop.emblems.emblem_choices, help_text='The portrait on the card.', max_length=30)),
                ('role', models.CharField(choices=[('infantry', 'Infantry'), ('leader', 'Leader'), ('first', 'First Goblin')], default='infantry', help_text='A deck has exactly one First Goblin, who is an Infantry once he is placed.', max_length=10)),
                ('power', models.PositiveSmallIntegerField(default=0, help_text="0 to 12. A Leader's is 0.")),
                ('effect', models.CharField(choices=goblin_rush.models.effect_choices, help_text="The card's text is written from this.", max_length=20)),
                ('amount', models.PositiveSmallIntegerField(default=0, help_text="The effect's N, from 1 to 9. It is 0 if the effect has none.", verbose_name='N')),
                ('copies', models.PositiveSmallIntegerField(default=1, help_text='How many the deck holds, up to 12. 0 leaves the card out.')),
                ('deck', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='goblin_rush.deck')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
    ]
