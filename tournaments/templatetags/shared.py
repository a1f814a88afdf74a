"""`{% shared a b %}…{% endshared %}`: a part of an event's page that is the same for all viewers.

It may depend only on a and b, the language and the tournament's version, and is kept for as long
as that version's sums. On a page with no `sums` it is rendered as usual.
"""

from dataclasses import dataclass

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils import translation

from tournaments.display.sharing import Sums

register = template.Library()


@dataclass(eq=False)
class Shared(template.Node):
    keys: list[FilterExpression]
    nodelist: NodeList

    def render(self, context: template.Context) -> str:
        if not isinstance(sums := context.get("sums"), Sums):
            return self.nodelist.render(context)
        key = (self, translation.get_language(), *(each.resolve(context) for each in self.keys))
        return sums.once(key, lambda: self.nodelist.render(context))


@register.tag
def shared(parser: Parser, token: Token) -> Shared:
    keys = [parser.compile_filter(each) for each in token.split_contents()[1:]]
    nodelist = parser.parse(("endshared",))
    parser.delete_first_token()
    return Shared(keys, nodelist)
