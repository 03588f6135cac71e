from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tabletop', '0002_host_presence_and_deeds'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='first_state',
            field=models.TextField(blank=True, editable=False),
        ),
    ]
