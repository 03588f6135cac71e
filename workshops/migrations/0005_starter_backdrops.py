from django.db import migrations

# Each starter chapter of the first release: its title, and some words of its opening story.
CHAPTERS = {
    "stable-yard": ("Scaffolding", "stable yard at dawn"),
    "fen": ("Team learning", "edge of Plenary Fen"),
    "gorge": ("Overcoming failure", "road stops at the Gorge of Despond"),
    "practical": ("Game-based learning", "lies through the Practical"),
    "hoard": ("Gamification", "Leverage, Leverage and Hoard"),
}


def give_starter_chapters_their_backdrops(apps, schema_editor):
    """A renamed chapter is known by its story. One whose story was replaced gets the scene alone."""
    topics = apps.get_model("workshops", "Topic").objects
    for backdrop, (title, _) in CHAPTERS.items():
        topics.filter(title=title).update(backdrop=backdrop)
    for backdrop, (_, words) in CHAPTERS.items():
        topics.filter(story_opening__contains=words).update(backdrop=backdrop, story_pictures=True)


class Migration(migrations.Migration):
    dependencies = [("workshops", "0004_topic_backdrop")]

    operations = [migrations.RunPython(give_starter_chapters_their_backdrops, migrations.RunPython.noop)]
