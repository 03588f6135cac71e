from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0005_what_a_battle_leaves_behind'),
    ]

    operations = [
        migrations.AddField(
            model_name='battle',
            name='declined',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='battle',
            name='nudging',
            field=models.CharField(choices=[('offered', 'Offered'), ('automatic', 'Automatic'), ('off', 'Off')], default='off', max_length=20),
        ),
        migrations.AddField(
            model_name='battle',
            name='offer',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='battle',
            name='plan',
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name='encounter',
            name='allows_help',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='encounter',
            name='difficulty',
            field=models.CharField(choices=[('easy', 'Easy'), ('standard', 'Standard'), ('hard', 'Hard')], default='standard', max_length=20),
        ),
        migrations.AddField(
            model_name='encounter',
            name='fitted',
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name='encounter',
            name='nudge_lines',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='encounter',
            name='tactic',
            field=models.CharField(choices=[('sturdiest', 'Sturdiest hero'), ('spread', 'Spread the damage'), ('strongest', 'Strongest hero'), ('weakest', 'Weakest hero'), ('random', 'Random')], default='sturdiest', max_length=20),
        ),
    ]
