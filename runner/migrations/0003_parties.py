
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('runner', '0002_prepared_fit'),
        ('workshops', '0010_keeping_in_touch'),
    ]

    operations = [
        migrations.CreateModel(
            name='Party',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=30)),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parties', to='workshops.workshop')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('membership', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='workshops.membership')),
                ('party', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='runner.party')),
                ('workshop', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='workshops.workshop')),
            ],
        ),
        migrations.AddConstraint(
            model_name='party',
            constraint=models.UniqueConstraint(fields=('workshop', 'number'), name='one_party_a_number'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('workshop', 'membership'), name='one_seat_a_person'),
        ),
    ]
