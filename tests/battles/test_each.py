from django.template import engines


def drawn(source, **context):
    return engines["django"].from_string("{% load each %}" + source).render(context)


def test_it_draws_each_row_with_the_names_that_it_is_given():
    source = "{% each name, health in rows with most=top %}{{ name }} {{ health }}/{{ most }};{% endeach %}"
    assert drawn(source, rows=[("Ash", 3), ("<b>", 1000)], top=9) == "Ash 3/9;&lt;b&gt; 1000/9;"


def test_the_body_sees_nothing_else_of_the_page():
    assert drawn("{% each row in rows %}{{ row }}{{ secret }}{% endeach %}", rows=["a"], secret="x") == "a"


def test_a_row_is_drawn_again_only_when_it_or_a_shared_value_has_changed():
    drawings = []

    class Row:
        def name(self):
            drawings.append(self)
            return "row"

    source = "{% load each %}{% each row in rows with n=n %}{{ row.name }}{{ n }}{% endeach %}"
    page, row = engines["django"].from_string(source), Row()
    assert [page.render({"rows": [row], "n": n}) for n in (1, 1, 2)] == ["row1", "row1", "row2"]
    assert len(drawings) == 2
