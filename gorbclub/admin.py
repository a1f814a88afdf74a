"""Registers the admins that draw on several apps."""

from django.contrib import admin

from accounts.models import Member
from banks.models import Transfer
from chat.admin import ReportAdmin
from chat.models import Report
from gorbclub.chat_rooms import HOSTS
from gorbclub.desk.members.admin import ClubMemberAdmin
from gorbclub.web.statements.admin import TransferAdmin

admin.site.register(Member, ClubMemberAdmin)
admin.site.register(Report, ReportAdmin, hosts=HOSTS)
admin.site.register(Transfer, TransferAdmin)
