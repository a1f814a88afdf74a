"""Registers the admins that draw on several apps."""

from django.contrib import admin

from accounts.models import Member
from banks.models import Transfer
from chat.admin import ReportAdmin
from chat.models import Report
from gorbclub.desk.chat_rooms import ROOM_POLICIES
from gorbclub.desk.members.admin import ClubMemberAdmin
from gorbclub.web.statements.admin import TransferAdmin

admin.site.register(Member, ClubMemberAdmin)
admin.site.register(Report, ReportAdmin, policies=ROOM_POLICIES)
admin.site.register(Transfer, TransferAdmin)
