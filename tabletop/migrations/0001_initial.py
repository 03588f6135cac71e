import accounts.tokens
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=30)),
                ('started_at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(max_length=30)),
                ('code', models.CharField(default=accounts.tokens.new_code, max_length=12, unique=True)),
                ('key', models.CharField(default=accounts.tokens.new_token, max_length=32, unique=True)),
                ('opening', models.CharField(blank=True, max_length=80)),
                ('options', models.JSONField(default=list)),
                ('pace', models.CharField(choices=[('slow', 'Slow'), ('steady', 'Steady'), ('quick', 'Quick')], default='steady', max_length=10)),
                ('decider', models.PositiveSmallIntegerField(null=True)),
                ('winner', models.PositiveSmallIntegerField(null=True)),
                ('version', models.PositiveIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('changed_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('game', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='table', to='tabletop.game')),
                ('host', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='tables', to=settings.AUTH_USER_MODEL)),
                ('rematch', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tabletop.table')),
            ],
        ),
        migrations.CreateModel(
            name='Step',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('action', models.TextField()),
                ('events', models.TextField()),
                ('state', models.TextField()),
                ('rolls', models.JSONField(default=list)),
                ('undo_to', models.PositiveIntegerField(null=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='steps', to='tabletop.game')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_step_for_each_number')],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('guest', models.CharField(blank=True, db_index=True, max_length=64)),
                ('bot', models.CharField(blank=True, max_length=20)),
                ('nickname', models.CharField(blank=True, max_length=24)),
                ('away', models.BooleanField(default=False)),
                ('user', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='seats', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='tabletop.table')),
            ],
            options={
                'ordering': ['position'],
                'constraints': [models.UniqueConstraint(fields=('table', 'position'), name='one_seat_in_each_position'), models.UniqueConstraint(fields=('table', 'user'), name='one_seat_for_each_account'), models.UniqueConstraint(condition=models.Q(('guest', ''), _negated=True), fields=('table', 'guest'), name='one_seat_for_each_guest')],
            },
        ),
    ]
