from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('workshops', '0005_starter_backdrops'),
    ]

    operations = [
        migrations.AddField(
            model_name='session',
            name='sequence',
            field=models.PositiveIntegerField(default=0, editable=False),
        ),
    ]
