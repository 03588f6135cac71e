from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('workshops', '0006_session_sequence'),
    ]

    operations = [
        migrations.AddField(
            model_name='workshop',
            name='original_rules_only',
            field=models.BooleanField(default=False, help_text='Turns off every house rule, such as Help, from the next battle on.'),
        ),
    ]
