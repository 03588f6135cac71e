import django.db.models.deletion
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
                'constraints': [models.UniqueConstraint(models.F('in_use'), condition=models.Q(('in_use', True)), name='goblin_wars_one_deck_in_use')],
            },
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(help_text='Short names fit a phone best.', max_length=24)),
                ('emblem', models.CharField(choices=tabletop.emblems.emblem_choices, help_text='The portrait on the card.', max_length=30)),
                ('kind', models.CharField(choices=[('goblin', 'Goblin'), ('crazy', 'Goblin: Crazy'), ('shaman', 'Goblin: Shaman'), ('leader', 'Leader'), ('warrior', 'Leader: Warrior'), ('warlock', 'Leader: Warlock')], default='goblin', help_text='A deck has 6 Leaders and 36 Goblins, with one of each special kind among them.', max_length=10)),
                ('value', models.SmallIntegerField(help_text='1 to 5. A roll at or below it is a Kill.', verbose_name='combat value')),
                ('missile', models.SmallIntegerField(blank=True, help_text='1 to 5 for the 4 Missile Goblins, otherwise empty.', null=True, verbose_name='missile value')),
                ('deck', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='goblin_wars.deck')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
    ]
