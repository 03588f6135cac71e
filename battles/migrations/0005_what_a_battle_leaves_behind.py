from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0004_campaigns_and_runner_leave'),
    ]

    operations = [
        migrations.AddField(
            model_name='battle',
            name='result_put_away',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='battlehero',
            name='marked_present',
            field=models.BooleanField(default=False),
        ),
    ]
