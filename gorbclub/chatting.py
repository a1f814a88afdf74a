"""Chat's doors. They are here because its rooms belong to several apps."""

from django.contrib import admin

from chat.models import Report
from chat.report_admin import ReportAdmin
from games.chat_room import TableChatConsumer
from tournaments.chat_room import EventChatConsumer


@admin.register(Report)
class ClubReportAdmin(ReportAdmin):
    hosts = [TableChatConsumer.host, EventChatConsumer.host]


socket_patterns = [
    TableChatConsumer.at("ws/tables/<slug:address>/chat/"),
    EventChatConsumer.at("ws/tournaments/<int:address>/chat/"),
]
