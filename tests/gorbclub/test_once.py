from django.template import Context, Template


def test_a_part_is_rendered_once_for_each_key_and_afresh_for_each_page():
    page = Template(
        "{% load once %}{% for key, text in rows %}"
        "{% once key %}{{ text }}{% endonce %}{% once key %}.{% endonce %}{% endfor %}"
    )
    assert page.render(Context({"rows": [(1, "<a"), (2, "b"), (1, "c")]})) == "&lt;a.b.&lt;a."
    assert page.render(Context({"rows": [(1, "d")]})) == "d."
