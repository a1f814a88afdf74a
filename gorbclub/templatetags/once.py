"""`{% once a b %}…{% endonce %}`: a part that a long table repeats, which only a and b decide."""

from dataclasses import dataclass
from typing import Any

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

register = template.Library()


@dataclass(eq=False)
class Once(template.Node):
    keys: list[FilterExpression]
    nodelist: NodeList

    def render(self, context: template.Context) -> str:
        # The outermost scope lasts for the page, and is shared with what it includes.
        rendered: dict[Any, Any] = context.render_context.dicts[0]
        key = (self, *(each.resolve(context) for each in self.keys))
        if key not in rendered:
            rendered[key] = self.nodelist.render(context)
        return str(rendered[key])


@register.tag
def once(parser: Parser, token: Token) -> Once:
    keys = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodelist = parser.parse(("endonce",))
    parser.delete_first_token()
    return Once(keys, nodelist)
